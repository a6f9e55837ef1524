<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>jsonload</groupId>
    <artifactId>nifi-jsonload</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>nifi-jsonload-nar</artifactId>
  <packaging>nar</packaging>
  <description>The archive to put in NiFi</description>

  <dependencies>
    <dependency>
      <groupId>jsonload</groupId>
      <artifactId>nifi-jsonload-processors</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jsonload</groupId>
      <artifactId>nifi-jsonload-page</artifactId>
      <version>${project.version}</version>
      <type>war</type>
    </dependency>
    <!-- NiFi loads parent first, and this parent brings no library that would override a bundled one. -->
    <dependency>
      <groupId>org.apache.nifi</groupId>
      <artifactId>nifi-standard-services-api-nar</artifactId>
      <version>${nifi.version}</version>
      <type>nar</type>
    </dependency>
  </dependencies>
</project>
