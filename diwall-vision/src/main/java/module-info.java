import org.jspecify.annotations.NullMarked;

/** Vision models on Ollama and on Claude. Start at {@link io.diwall.vision.VisionModels}. */
@NullMarked
@SuppressWarnings("requires-automatic") // Ollama4j has no module descriptor.
module io.diwall.vision {
  requires transitive io.diwall;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jsr310; // Ollama4j needs it and cannot say so.
  requires java.desktop;
  requires java.net.http;
  requires ollama4j;
  requires org.slf4j;
  requires static com.anthropic;

  exports io.diwall.vision;
}
