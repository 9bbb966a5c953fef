package io.diwall.vision;

import io.github.ollama4j.models.chat.OllamaChatRequest;
import java.net.http.HttpRequest;

/**
 * Sends a chat, and shows Ollama4j none of its messages: it would log the prompt and the images at
 * debug level, from the request and again from the result's history.
 */
final class UnloggedChat extends OllamaChatRequest {
  private final HttpRequest.BodyPublisher body;

  UnloggedChat(OllamaChatRequest chat) {
    body = chat.getBodyPublisher();
    setModel(chat.getModel());
    setThink(chat.getThink());
  }

  @Override
  public HttpRequest.BodyPublisher getBodyPublisher() {
    return body;
  }

  @Override
  public String toString() {
    return "a chat with " + getModel();
  }
}
