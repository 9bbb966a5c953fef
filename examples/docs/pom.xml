<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.diwall</groupId>
    <artifactId>diwall-examples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>diwall-docs</artifactId>
  <name>Diwall manual</name>
  <description>Checks the Java, the links and the tutorials of README.md and docs/.</description>

  <dependencies>
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-vision</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-watch</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-spring-ai</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-ollama</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The tutorials' practice site. -->
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-quickstart</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
