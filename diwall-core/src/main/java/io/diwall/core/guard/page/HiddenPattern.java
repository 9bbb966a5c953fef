package io.diwall.core.guard.page;

import io.diwall.Masker;
import io.diwall.Sanitiser;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the matches of an owner's pattern, in pixels as a masker and elsewhere as a sanitiser. */
public record HiddenPattern(Pattern pattern) implements Masker, Sanitiser {
  @Override
  public void mask(List<Item> items, Masks masks) {
    StrictMasker.hideFound(items, masks, this::find, false);
  }

  @Override
  public String sanitise(String text) {
    return Span.replace(text, find(text), Placeholders.SECRET);
  }

  private List<Span> find(String text) {
    var spans = new ArrayList<Span>();
    pattern
        .matcher(text)
        .results()
        .filter(match -> match.end() > match.start())
        .forEach(match -> spans.add(new Span(match.start(), match.end())));
    return Placeholders.outside(text, spans);
  }
}
