package jsonload.registry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.nifi.registry.flow.AbstractFlowRegistryClient;
import org.apache.nifi.registry.flow.BucketLocation;
import org.apache.nifi.registry.flow.FlowLocation;
import org.apache.nifi.registry.flow.FlowRegistryBucket;
import org.apache.nifi.registry.flow.FlowRegistryClientConfigurationContext;
import org.apache.nifi.registry.flow.FlowRegistryPermissions;
import org.apache.nifi.registry.flow.FlowVersionLocation;
import org.apache.nifi.registry.flow.RegisterAction;
import org.apache.nifi.registry.flow.RegisteredFlow;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshotMetadata;
import org.jspecify.annotations.Nullable;

/** Keeps the versions of flows in one bucket, until NiFi stops. */
public final class MemoryRegistryClient extends AbstractFlowRegistryClient {
    private final Map<String, RegisteredFlow> flows = new ConcurrentHashMap<>();
    private final Map<String, List<RegisteredFlowSnapshot>> versions = new ConcurrentHashMap<>();

    @Override
    public boolean isStorageLocationApplicable(FlowRegistryClientConfigurationContext context, String location) {
        return true;
    }

    @Override
    public Set<FlowRegistryBucket> getBuckets(FlowRegistryClientConfigurationContext context, String branch) {
        return Set.of(bucket());
    }

    @Override
    public FlowRegistryBucket getBucket(FlowRegistryClientConfigurationContext context, BucketLocation location) {
        return bucket();
    }

    private static FlowRegistryBucket bucket() {
        FlowRegistryPermissions permissions = new FlowRegistryPermissions();
        permissions.setCanRead(true);
        permissions.setCanWrite(true);
        FlowRegistryBucket bucket = new FlowRegistryBucket();
        bucket.setIdentifier("flows");
        bucket.setName("flows");
        bucket.setPermissions(permissions);
        return bucket;
    }

    @Override
    public RegisteredFlow registerFlow(FlowRegistryClientConfigurationContext context, RegisteredFlow flow) {
        flows.put(flow.getIdentifier(), flow);
        return flow;
    }

    @Override
    public @Nullable RegisteredFlow deregisterFlow(
            FlowRegistryClientConfigurationContext context, FlowLocation location) {
        return flows.remove(location.getFlowId());
    }

    @Override
    public @Nullable RegisteredFlow getFlow(FlowRegistryClientConfigurationContext context, FlowLocation location) {
        return flows.get(location.getFlowId());
    }

    @Override
    public Set<RegisteredFlow> getFlows(FlowRegistryClientConfigurationContext context, BucketLocation location) {
        return Set.copyOf(flows.values());
    }

    @Override
    public RegisteredFlowSnapshot getFlowContents(
            FlowRegistryClientConfigurationContext context, FlowVersionLocation location) {
        return versionsOf(location.getFlowId()).get(Integer.parseInt(location.getVersion()) - 1);
    }

    @Override
    public RegisteredFlowSnapshot registerFlowSnapshot(
            FlowRegistryClientConfigurationContext context, RegisteredFlowSnapshot snapshot, RegisterAction action) {
        String flowId = snapshot.getSnapshotMetadata().getFlowIdentifier();
        versionsOf(flowId).add(snapshot);
        snapshot.getSnapshotMetadata()
                .setVersion(Integer.toString(versionsOf(flowId).size()));
        snapshot.setBucket(bucket());
        snapshot.setFlow(flows.get(flowId));
        return snapshot;
    }

    @Override
    public Set<RegisteredFlowSnapshotMetadata> getFlowVersions(
            FlowRegistryClientConfigurationContext context, FlowLocation location) {
        return versionsOf(location.getFlowId()).stream()
                .map(RegisteredFlowSnapshot::getSnapshotMetadata)
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<String> getLatestVersion(FlowRegistryClientConfigurationContext context, FlowLocation location) {
        return Optional.of(versionsOf(location.getFlowId()).size())
                .filter(count -> count > 0)
                .map(String::valueOf);
    }

    private List<RegisteredFlowSnapshot> versionsOf(String flowId) {
        return versions.computeIfAbsent(flowId, id -> Collections.synchronizedList(new ArrayList<>()));
    }
}
