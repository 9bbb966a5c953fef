package io.diwall.core.syntax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.internal.ScenarioSpec;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Parses YAML, anchors and merge keys included, into nodes that know their line. */
public final class YamlSyntax {
  private static final Set<Tag> SCALARS =
      Set.of(Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.TIMESTAMP, Tag.MERGE);

  // Aliases let a small file stand for a huge one, so the size limit applies to what they expand
  // to.
  private long budget = FileValue.MAX_BYTES;

  private YamlSyntax() {}

  public static FileValue parse(String text) {
    var options = new LoaderOptions();
    options.setCodePointLimit(FileValue.MAX_BYTES);
    options.setMaxAliasesForCollections(ScenarioSpec.MAX_ACTIONS);
    options.setNestingDepthLimit(2 * JsonSyntax.MAX_NESTING);
    try {
      var root = new Yaml(options).compose(new StringReader(text));
      if (root == null) {
        throw new FileValue.Fault(1, "The file holds only comments.");
      }
      return new YamlSyntax().convert(root, line(root), 0);
    } catch (MarkedYAMLException e) {
      // SnakeYAML's own message quotes the line.
      var place = e.getProblemMark();
      throw new FileValue.Fault(
          place == null ? 1 : place.getLine() + 1,
          "This is not valid YAML"
              + (place == null ? "" : " at column " + (place.getColumn() + 1))
              + ". Use plain spaces, not tabs or no-break ones, keep to one document, and quote"
              + " text that has a colon or starts with a sign.");
    } catch (YAMLException e) {
      throw new FileValue.Fault(
          1, "This is not valid YAML: it has a control character, or is nested too deep.");
    }
  }

  private FileValue convert(org.yaml.snakeyaml.nodes.Node node, int line, int depth) {
    if (depth > JsonSyntax.MAX_NESTING) {
      throw JsonSyntax.tooDeep(line);
    }
    budget -= node instanceof ScalarNode scalar ? 1 + scalar.getValue().length() : 1;
    if (budget < 0) {
      throw new FileValue.Fault(
          ErrorCodes.LIMIT_EXCEEDED, line, "Aliases expand the scenario beyond 5 MB, the limit.");
    }
    if (node instanceof SequenceNode list) {
      return FileValue.list(
          line,
          list.getValue().stream().map(item -> convert(item, line(item), depth + 1)).toList());
    } else if (node instanceof MappingNode mapping) {
      return FileValue.object(line, fields(mapping, depth));
    }
    var scalar = (ScalarNode) node;
    if (!SCALARS.contains(scalar.getTag())) {
      throw new FileValue.Fault(
          line, "YAML tags are not read. Put text that starts with ! in quotes.");
    }
    return FileValue.scalar(line, value(scalar), scalar.getValue());
  }

  private Map<String, FileValue> fields(MappingNode mapping, int depth) {
    var fields = new LinkedHashMap<String, FileValue>();
    var merged = new ArrayList<FileValue>();
    for (NodeTuple pair : mapping.getValue()) {
      int line = line(pair.getKeyNode());
      if (!(pair.getKeyNode() instanceof ScalarNode key)) {
        throw new FileValue.Fault(
            line, "Text that starts with a brace, such as a {{parameter}}, needs quotes in YAML.");
      }
      FileValue value = convert(pair.getValueNode(), line, depth + 1);
      if (key.getTag().equals(Tag.MERGE)) {
        merged.addAll(value.isList() ? value.items("<<") : List.of(value));
      } else if (fields.put(key.getValue(), value) != null) {
        throw JsonSyntax.repeatedKey(line);
      }
    }
    merged.forEach(defaults -> defaults.fields("<<").forEach(fields::putIfAbsent));
    return fields;
  }

  private static JsonNode value(ScalarNode scalar) {
    String text = scalar.getValue();
    if (scalar.getTag().equals(Tag.NULL)) {
      return NullNode.instance;
    } else if (scalar.getTag().equals(Tag.BOOL)) {
      return BooleanNode.valueOf(text.matches("(?i)true|yes|on"));
    } else if ((scalar.getTag().equals(Tag.INT) || scalar.getTag().equals(Tag.FLOAT))
        && text.matches(
            "[-+]?((0|[1-9][\\d_]{0,99})(\\.\\d{0,99})?|\\.\\d{1,99})([eE][-+]?\\d{1,3})?")) {
      return new DecimalNode(new BigDecimal(text.replace("_", "")));
    }
    return new TextNode(text);
  }

  private static int line(org.yaml.snakeyaml.nodes.Node node) {
    return node.getStartMark().getLine() + 1;
  }
}
