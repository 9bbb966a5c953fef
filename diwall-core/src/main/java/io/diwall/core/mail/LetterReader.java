package io.diwall.core.mail;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** Takes the text and the links out of plain, HTML and multipart mail. */
final class LetterReader {
  private static final Pattern URL =
      Pattern.compile("(?i)https?://[^\\s<>\"]*[^\\s<>\".,;:!?)\\]]");
  private static final int MAX_DEPTH = 10;

  private final StringBuilder text = new StringBuilder();
  private final List<Letter.Link> links = new ArrayList<>();

  private LetterReader() {}

  static Letter read(String id, Instant arrived, Message message)
      throws MessagingException, IOException {
    var reader = new LetterReader();
    reader.addText(Objects.requireNonNullElse(message.getSubject(), ""));
    reader.add(message, 0);
    return new Letter(id, arrived, reader.text.toString(), List.copyOf(reader.links));
  }

  /** Attachments and forwarded messages are not the sender's own words. */
  private void add(Part part, int depth) throws MessagingException, IOException {
    if (depth > MAX_DEPTH || Part.ATTACHMENT.equalsIgnoreCase(part.getDisposition())) {
      return;
    }
    if (part.isMimeType("multipart/*") && part.getContent() instanceof Multipart parts) {
      for (int i = 0; i < parts.getCount(); i++) {
        add(parts.getBodyPart(i), depth + 1);
      }
    } else if (part.isMimeType("text/html") && part.getContent() instanceof String html) {
      addHtml(Jsoup.parse(html));
    } else if (part.isMimeType("text/plain") && part.getContent() instanceof String plain) {
      addText(plain);
    }
  }

  private void addHtml(Document page) {
    for (Element link : page.select("a[href]")) {
      links.add(new Letter.Link(link.attr("href").strip(), link.text()));
    }
    var lines = new StringBuilder();
    page.body()
        .traverse(
            new NodeVisitor() {
              @Override
              public void head(Node node, int depth) {
                if (node instanceof TextNode words) {
                  lines.append(words.text());
                }
                tail(node, depth);
              }

              @Override
              public void tail(Node node, int depth) {
                if (node instanceof Element element
                    && (element.isBlock() || element.nameIs("br"))) {
                  lines.append('\n');
                }
              }
            });
    addText(lines.toString());
  }

  private void addText(String plain) {
    for (String line : plain.lines().toList()) {
      String words = URL.matcher(line).replaceAll(" ");
      URL.matcher(line).results().forEach(url -> links.add(new Letter.Link(url.group(), words)));
      text.append(words.replaceAll("\\p{Cf}", "").replaceAll("\\h+", " ").strip()).append('\n');
    }
  }
}
