<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cldb</groupId>
    <artifactId>cldb-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>interpreter</artifactId>
  <description>Runs a typed tree: bytecode, built-ins, memory, the scheduler and the JVM tier.</description>

  <properties>
    <!-- Generated code is tested as users run it, with both of HotSpot's compilers. -->
    <test.jit>-XX:+TieredCompilation</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cldb</groupId>
      <artifactId>opencl-c-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
      <version>1.2</version>
    </dependency>
    <dependency>
      <groupId>cldb</groupId>
      <artifactId>opencl-c-grammar</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
