<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.diwall</groupId>
    <artifactId>diwall-examples</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>diwall-cli</artifactId>
  <name>Diwall command line</name>
  <description>The diwall command.</description>

  <properties>
    <main.class>io.diwall.cli.Main</main.class>
  </properties>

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
      <groupId>org.linguafranca.pwdb</groupId>
      <artifactId>KeePassJava2-kdbx</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>2.2.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The SDK asks for a pre-release, and diwall-vision leaves it out. -->
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
      <version>3.9.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diwall</groupId>
      <artifactId>diwall-core</artifactId>
      <type>test-jar</type>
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
    <finalName>diwall</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Adds Anthropic's SDK, which is large and needed only for Claude. -->
      <id>claude</id>
      <dependencies>
        <dependency>
          <groupId>com.anthropic</groupId>
          <artifactId>anthropic-java</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
