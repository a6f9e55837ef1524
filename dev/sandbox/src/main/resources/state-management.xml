<stateManagement>
  <local-provider>
    <id>local-provider</id>
    <class>org.apache.nifi.controller.state.providers.local.WriteAheadLocalStateProvider</class>
    <property name="Directory">./data/state</property>
  </local-provider>
  <cluster-provider>
    <id>zk-provider</id>
    <class>org.apache.nifi.controller.state.providers.zookeeper.ZooKeeperStateProvider</class>
    <property name="Root Node">/nifi</property>
    <property name="Session Timeout">30 seconds</property>
    <property name="Access Control">Open</property>
  </cluster-provider>
</stateManagement>
