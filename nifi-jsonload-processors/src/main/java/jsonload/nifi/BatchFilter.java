package jsonload.nifi;

import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.FlowFileFilter;

/** Takes the FlowFiles that are waiting, up to a count and a few megabytes. A larger one comes alone. */
final class BatchFilter implements FlowFileFilter {
    private static final long MAX_BYTES = 4 << 20;

    private final long maxCount;
    private int count;
    private long bytes;

    BatchFilter(long maxCount) {
        this.maxCount = maxCount;
    }

    @Override
    public FlowFileFilterResult filter(FlowFile flowFile) {
        bytes += flowFile.getSize();
        if (count > 0 && bytes > MAX_BYTES) {
            return FlowFileFilterResult.REJECT_AND_TERMINATE;
        }
        return ++count < maxCount && bytes < MAX_BYTES
                ? FlowFileFilterResult.ACCEPT_AND_CONTINUE
                : FlowFileFilterResult.ACCEPT_AND_TERMINATE;
    }
}
