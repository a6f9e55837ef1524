package jsonload.nifi;

import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.FlowFileFilter;

/** How many FlowFiles one processor takes at a time. Threads share it. */
final class BatchSize {
    private static final long MAX_BYTES = 4 << 20;

    private final long most;
    private volatile long current;

    BatchSize(long most) {
        this.most = most;
        this.current = most;
    }

    /** Takes the FlowFiles that are waiting, up to the count and a few megabytes. A larger one comes alone. */
    FlowFileFilter filter() {
        long limit = current;
        return new FlowFileFilter() {
            private int count;
            private long bytes;

            @Override
            public FlowFileFilterResult filter(FlowFile flowFile) {
                bytes += flowFile.getSize();
                if (count > 0 && bytes > MAX_BYTES) {
                    return FlowFileFilterResult.REJECT_AND_TERMINATE;
                }
                return ++count < limit && bytes < MAX_BYTES
                        ? FlowFileFilterResult.ACCEPT_AND_CONTINUE
                        : FlowFileFilterResult.ACCEPT_AND_TERMINATE;
            }
        };
    }

    /** Halves the size after a batch that must be retried, and doubles it otherwise. A batch that times out because of its size would otherwise do so for ever. */
    void follow(int taken, boolean isRetried) {
        current = isRetried ? Math.max(taken / 2, 1) : Math.min(2 * current, most);
    }
}
