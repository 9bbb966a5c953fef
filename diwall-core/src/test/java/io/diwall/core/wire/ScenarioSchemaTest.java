package io.diwall.core.wire;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.diwall.DiwallException;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.core.support.Json;
import io.diwall.core.syntax.JsonSyntax;
import io.diwall.core.testing.Repository;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the published schema and manual in step with the reader. */
class ScenarioSchemaTest {
  private static final Path PUBLISHED = Repository.file("docs/scenario.schema.json");
  private static final String WORDS = "{'type':'string','minLength':1}";
  private static final String TARGET = "{'$ref':'#/$defs/cible'}";
  private static final String FRAMES = "{'type':'array','minItems':1,'items':" + TARGET + "}";
  private static final String FLAG = "{'type':'boolean'}";
  private static final String MARK = "{'type':'integer','minimum':1}";

  private static ObjectNode json(String singleQuoted) {
    return (ObjectNode) JsonSyntax.parse(singleQuoted.replace('\'', '"')).toJson();
  }

  private static String oneOf(String... keys) {
    return Stream.of(keys)
        .map(key -> "{'required':['" + key + "']}")
        .collect(Collectors.joining(",", "{'oneOf':[", "]}"));
  }

  private static String notBoth(String a, String b) {
    return "{'not':{'required':['" + a + "','" + b + "']}}";
  }

  private static String when(String key, String pattern, String then) {
    return "{'if':{'required':['%s'],'properties':{'%s':{'pattern':'%s'}}},'then':%s}"
        .formatted(key, key, pattern, then);
  }

  private static ObjectNode generate() {
    ObjectNode schema =
        json(
            """
            {'$schema':'https://json-schema.org/draft/2020-12/schema','title':'Diwall scenario','type':'object',
             'required':['actions'],'additionalProperties':false,
             'properties':{'$schema':{'type':'string'},'nom':{'type':'string'},'description':{'type':'string'},'intention':{'type':'string'},
              'url':{'type':['string','null'],'pattern':'^([Hh][Tt][Tt][Pp][Ss]?://|/|[{][{])'},
              'parametres':{'type':'object','propertyNames':{'pattern':'^[A-Za-z_][A-Za-z0-9_]*$'},'additionalProperties':{'type':['string','number','boolean','null']}},
              'auth_indicator':TARGET,'auth_indicator_negative':TARGET,'wait_until':{'enum':['load','domcontentloaded','networkidle']},
              'http_credentials':FLAG,'shadow_dom':FLAG,'som_brut':FLAG,'som_rafraichir':FLAG,'sans_action':FLAG,
              'chainage':{'type':'array','items':{'type':'object','required':['scenario','profondeur','action_debut','action_fin']}},
              'actions':{'type':'array','maxItems':10000,'items':{'$ref':'#/$defs/action'}}},
             'if':{'required':['sans_action'],'properties':{'sans_action':{'const':true}}},'else':{'properties':{'actions':{'minItems':1}}},
             '$defs':{
              'cible':{'anyOf':[WORDS,{'type':'object','additionalProperties':false,'allOf':[WAYS],'dependentRequired':{'nom':['role']},
               'properties':{'selecteur':WORDS,'etiquette':WORDS,'role':WORDS,'texte':WORDS,'id':MARK,'point':{'type':'array','minItems':2,'maxItems':2,'items':{'type':'integer','minimum':0}},'nom':WORDS,'ligne':WORDS,'rang':{'type':'integer','minimum':0},'cadres':FRAMES,'id_test':WORDS,'dans':TARGET,'exact':FLAG}}]},
              'action':{'type':'object','required':['type'],'dependentRequired':{'stocker_cible':['stocker_cle'],'stocker_cle':['stocker_cible']},'properties':{'type':{'enum':[]}},'allOf':[]}}}
            """
                .replace("TARGET", TARGET)
                .replace("FLAG", FLAG)
                .replace("WORDS", WORDS)
                .replace("MARK", MARK)
                .replace("FRAMES", FRAMES)
                .replace("WAYS", oneOf(Targets.WAYS.toArray(String[]::new))));
    ObjectNode shared = schema.withObject("/$defs/action/properties");
    StepFormat.COMMON_KEYS.forEach(key -> shared.set(key.name(), json(schemaOf(key))));
    shared.setAll(
        json(
            "{'selecteur':%s,'cible':%s,'id':%s,'id_som':%s,'iframe_selecteur':%s,'iframe_chemin':%s,'vault_cle':%s,'litteral':%s,'timeout':{'type':'integer','minimum':10}}"
                .formatted(WORDS, TARGET, MARK, MARK, WORDS, FRAMES, WORDS, FLAG)));
    written().forEach(kind -> add(schema, StepFormat.of(kind).types(), rules(kind)));
    add(
        schema,
        List.of(ActionKeys.INCLUDE),
        json(
            "{'required':['scenario'],'propertyNames':{'enum':['type','scenario']},'properties':{'scenario':"
                + WORDS
                + "}}"));
    schema
        .withArray("/$defs/action/allOf")
        .add(json(when("type", "_som$", "{'required':['id']}")))
        .add(json(when("type", "_iframe$", oneOf("iframe_selecteur", "iframe_chemin"))))
        .add(json(notBoth("iframe_selecteur", "iframe_chemin")));
    return schema;
  }

  private static void add(ObjectNode schema, List<String> types, ObjectNode rules) {
    types.forEach(schema.withArray("/$defs/action/properties/type/enum")::add);
    schema
        .withArray("/$defs/action/allOf")
        .add(json(when("type", "^(" + String.join("|", types) + ")$", "{}")).set("then", rules));
  }

  private static ObjectNode rules(Kind kind) {
    ObjectNode rules = Json.object();
    ActionKeys.names(kind).forEach(rules.withArray("/propertyNames/enum")::add);
    for (StepFormat.Key key : StepFormat.of(kind).keys()) {
      rules.withObjectProperty("properties").set(key.name(), json(schemaOf(key)));
      if (key.required()) {
        rules.withArray("required").add(key.name());
      }
    }
    var more = new ArrayList<String>();
    if (kind.targeting == Kind.Targeting.REQUIRED) {
      more.add(oneOf("selecteur", "cible", ActionKeys.markKey(kind)));
    }
    switch (kind) {
      case SCROLL ->
          more.addAll(
              List.of(
                  oneOf("px", "px_x", "selecteur", "cible", "id"),
                  "{'dependentSchemas':{'conteneur':" + oneOf("px", "px_x") + "}}"));
      case EVALUATE ->
          more.addAll(
              List.of(
                  notBoth("attendu", "contient"),
                  notBoth("attendu", "motif"),
                  notBoth("contient", "motif")));
      case FILL ->
          more.addAll(
              List.of(
                  when(
                      "valeur",
                      "^depuis_(secrets|vault)$",
                      oneOf("secret_cle", "vault_cle", "litteral")),
                  "{'dependentSchemas':{'secret_cle':{'properties':{'valeur':{'pattern':'^depuis_(secrets|vault)(_totp)?$'}}}}}"));
      default -> {}
    }
    more.forEach(rule -> rules.withArray("allOf").add(json(rule)));
    return rules;
  }

  private static Schema published() throws IOException {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Json.readObject(PUBLISHED));
  }

  @Test
  void thePublishedSchemaFollowsTheTableOfForms() throws IOException {
    var lines = new StringJoiner(",\n", "{\n", "\n}\n");
    generate()
        .properties()
        .forEach(
            field ->
                lines.add(
                    "\""
                        + field.getKey()
                        + "\": "
                        + field.getValue().toString().replace("{\"if\"", "\n  {\"if\"")));
    Path fresh = Files.writeString(Path.of("target/scenario.schema.json"), lines.toString());

    assertThat(PUBLISHED)
        .as("Copy %s over it", fresh.toAbsolutePath())
        .hasSameTextualContentAs(fresh);
  }

  @Test
  void itAcceptsAllThatIsWrittenAndThePythonToolsFiles() throws IOException {
    Schema schema = published();
    for (Target target : Samples.targets("a")) {
      assertThat(schema.validate(ScenarioFiles.toJson(Samples.everything(target, "b")))).isEmpty();
    }
    assertThat(schema.validate(Json.readObject(Samples.file("python.json")))).isEmpty();
    assertThat(schema.validate(ScenarioFiles.toJson(Scenario.atSavedLogin()))).isEmpty();
  }

  @Test
  void itAgreesWithTheReaderWhenAKeyIsDroppedAddedOrMistyped() throws IOException {
    Schema schema = published();
    int refusals = 0;
    for (JsonNode action :
        ScenarioFiles.toJson(Samples.everything(css("a"), "b")).path("actions")) {
      var variants =
          new ArrayList<ObjectNode>(List.of(action.<ObjectNode>deepCopy().put("other", 1)));
      for (var field : action.properties()) {
        variants.add(action.<ObjectNode>deepCopy().without(field.getKey()));
        variants.add(action.<ObjectNode>deepCopy().set(field.getKey(), Json.object()));
      }
      for (ObjectNode variant : variants) {
        ObjectNode scenario = Json.object();
        scenario.putArray("actions").add(variant);
        boolean read = reads(scenario);
        refusals += read ? 0 : 1;
        if (!variant.path("valeur").asText().equals(ActionKeys.PLACEHOLDER)) {
          assertThat(schema.validate(scenario).isEmpty()).as(variant.toString()).isEqualTo(read);
        }
      }
    }
    assertThat(refusals).isGreaterThan(300);
  }

  private static boolean reads(JsonNode scenario) {
    try {
      return !Diwall.parseScenario(scenario.toString()).steps().isEmpty();
    } catch (DiwallException refused) {
      return false;
    }
  }

  @Test
  void theManualNamesEveryActionAndKey() throws IOException {
    String manual = Files.readString(Repository.file("docs/reference/scenarios.md"));

    assertThat(
            Stream.of(
                    written()
                        .flatMap(
                            kind ->
                                Stream.concat(
                                    StepFormat.of(kind).types().stream(),
                                    ActionKeys.names(kind).stream())),
                    ScenarioReader.ROOT_KEYS.stream(),
                    Targets.KEYS.stream())
                .flatMap(names -> names))
        .allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
    assertThat(generate().path("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(ScenarioReader.ROOT_KEYS);
  }

  /** The kinds that have a form of their own in a file. */
  private static Stream<Kind> written() {
    return Stream.of(Kind.values())
        .filter(
            kind ->
                StepFormat.kindNamed(StepFormat.of(kind).types().get(0)).equals(Optional.of(kind)));
  }

  private static String schemaOf(StepFormat.Key key) {
    Arg<?> arg = key.arg();
    String text = key.mayBeEmpty() ? "{'type':'string'}" : WORDS;
    String list = "{'anyOf':[%1$s,{'type':'array','minItems':1,'items':%1$s}]}";
    return switch (arg.shape) {
      case TEXT -> arg.syntax == Syntax.JSON ? "{}" : text;
      case TEXTS ->
          list.formatted(
              arg.equals(Arg.HELD_KEYS)
                  ? "{'enum':['" + String.join("','", ActionSpec.HOLDABLE_KEYS) + "']}"
                  : text);
      case FLAG -> FLAG;
      case INTEGER -> "{'type':'integer','minimum':%d,'maximum':%d}".formatted(arg.min, arg.max);
      case MILLISECONDS, SECONDS ->
          "{'type':'number','%s':0}".formatted(key.mayBeEmpty() ? "minimum" : "exclusiveMinimum");
      case TARGET -> TARGET;
      case TARGETS -> list.formatted(TARGET);
    };
  }
}
