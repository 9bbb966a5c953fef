package io.diwall.watch;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Failure;
import io.diwall.Region;
import io.diwall.Verdict;
import io.diwall.WatchResult;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A result as a view of its JSON, so that one from the history is like a fresh one. */
final class JsonResult implements WatchResult {
  private final JsonNode json;

  private record Line(String before, String after) implements TextChange {}

  private record Problem(String code, String found) implements Failure {
    @Override
    public OptionalInt step() {
      return OptionalInt.empty();
    }

    @Override
    public String expected() {
      return "";
    }

    @Override
    public String nextMove() {
      return "";
    }

    @Override
    public String message() {
      return found;
    }
  }

  JsonResult(JsonNode json) {
    this.json = json.deepCopy();
  }

  @Override
  public State state() {
    return Stream.of(State.values())
        .filter(state -> Wire.name(state).equals(json.path("etat_veille").asText()))
        .findFirst()
        .orElse(State.ERROR);
  }

  @Override
  public boolean newChange() {
    return json.path("nouveau_changement").asBoolean();
  }

  @Override
  public Optional<Failure> failure() {
    return text("erreur").map(code -> new Problem(code, json.path("message").asText()));
  }

  @Override
  public String url() {
    return json.path("url").asText();
  }

  @Override
  public Optional<String> name() {
    return text("nom");
  }

  @Override
  public Instant time() {
    return OffsetDateTime.parse(json.path("horodatage").asText()).toInstant();
  }

  @Override
  public Optional<Verdict> verdict() {
    return Stream.of(Verdict.values())
        .filter(verdict -> Wire.name(verdict).equals(json.path("verdict").asText()))
        .findFirst();
  }

  @Override
  public double changedRatio() {
    return json.path("taux_diff").asDouble();
  }

  @Override
  public List<Region> regions() {
    return Wire.list(json.path("regions"), Wire::region);
  }

  @Override
  public List<TextChange> textChanges() {
    return Wire.list(
        json.path("differences_texte"),
        line -> new Line(line.path("avant").asText(), line.path("apres").asText()));
  }

  @Override
  public Optional<String> description() {
    return text("analyse_llm");
  }

  @Override
  public List<String> warnings() {
    return Wire.list(json.path("avertissements"), JsonNode::asText);
  }

  @Override
  public Optional<Path> capture() {
    return text("capture").map(Path::of);
  }

  @Override
  public Optional<Path> report() {
    return text("rapport").map(Path::of);
  }

  @Override
  public String summary() {
    var lines = new StringJoiner("\n").add(toString());
    if (changed()) {
      lines.add(Wording.of(this));
    }
    failure().ifPresent(failure -> lines.add(failure.message()));
    warnings().forEach(lines::add);
    report().ifPresent(report -> lines.add("Before, after and difference: " + report));
    return lines.toString().replace("\n", "\n  ");
  }

  @Override
  public String toJson() {
    return json.toString();
  }

  @Override
  public String toString() {
    return state() + " " + url() + name().map(name -> " (" + name + ")").orElse("");
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(json.path(key).textValue());
  }
}
