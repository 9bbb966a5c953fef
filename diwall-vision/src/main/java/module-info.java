import org.jspecify.annotations.NullMarked;

/** Vision models on Ollama and on Claude. Start at {@link io.diwall.vision.VisionModels}. */
@NullMarked
module io.diwall.vision {
  requires transitive io.diwall;
  requires com.fasterxml.jackson.databind;
  requires java.desktop;
  requires java.net.http;
  requires org.slf4j;
  requires static com.anthropic;

  exports io.diwall.vision;
}
