package io.diwall.core.page.owner;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Dialogs;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.console.OwnerInput;
import io.diwall.core.guard.page.OwnersTyping;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends the owner's pointer and keys to the current tab. */
final class OwnersHands {
  private static final int MAX_FRAMES = 16;

  private final BrowsingContext browser;
  private final OwnersTyping typing;

  /** The browser draws a native list outside its frames, so the console draws it instead. */
  private @Nullable Element openList;

  private PageReply options = PageReply.NONE;
  private boolean buttonDown;

  OwnersHands(BrowsingContext browser, OwnersTyping typing) {
    this.browser = browser;
    this.typing = typing;
  }

  /** Those of the list that is open. */
  PageReply options() {
    return options;
  }

  void send(OwnerInput sent) {
    Tab tab = browser.tab();
    Input input = tab.input();
    double x = sent.x() * tab.screencast().width();
    double y = sent.y() * tab.screencast().height();
    switch (sent.type()) {
      case MOVE -> input.move(x, y, 1);
      case DOWN -> press(tab, x, y, sent.number());
      case UP -> {
        if (buttonDown) {
          buttonDown = false;
          input.button(false, x, y, sent.number());
        }
      }
      case RIGHT_CLICK -> input.rightClick(x, y);
      case WHEEL -> input.wheel((int) sent.x(), (int) sent.y());
      case KEY -> {
        typing.beforeKey(sent.text());
        input.press(sent.text());
        if (!sent.text().endsWith("Enter")) {
          typing.afterKey();
        }
      }
      case TYPE ->
          sent.text()
              .codePoints()
              .mapToObj(Character::toString)
              .forEach(
                  character -> {
                    typing.beforeText(character, sent.secret());
                    input.type(character);
                  });
      case PASTE -> {
        typing.beforeText(sent.text().replaceAll("[\r\n]+$", ""), sent.secret());
        input.insert(sent.text());
      }
      case CHOOSE -> choose(sent.number());
      case ACCEPT, DISMISS -> answer(tab, sent);
      case TAB ->
          browser.tabs().all().stream()
              .filter(other -> other.number() == sent.number())
              .forEach(browser.tabs()::switchTo);
      case BACK -> tab.travel(-1).ifPresent(Runnable::run);
      case RELOAD -> tab.reload();
    }
  }

  /** A button that stayed down would make a drag of the agent's next move. */
  void letGo() {
    if (buttonDown) {
      Fault.caught(() -> browser.tab().input().up());
    }
  }

  private void press(Tab tab, double x, double y, int count) {
    typing.beforeLeaving();
    closeList();
    Fault.caught(() -> findList(tab.frames().main(), x, y, 0));
    if (openList == null) {
      buttonDown = true;
      tab.input().button(true, x, y, count);
    }
  }

  private void findList(PageDocument document, double x, double y, int depth) {
    PageReply found = document.call(Command.NATIVE_LIST_AT, x, y);
    if (found.has("options")) {
      openList = document.element(found.get("element"));
      options = found.get("options");
    } else if (found.has("x") && depth < MAX_FRAMES) {
      Optional<PageDocument> inner = document.child(found.get("element").asInt());
      inner.ifPresent(
          frame ->
              findList(frame, found.get("x").asDouble(), found.get("y").asDouble(), depth + 1));
    }
  }

  private void choose(int index) {
    Element list = openList;
    closeList();
    if (list != null && index >= 0) {
      list.call(Command.CHOOSE_OPTIONS, List.of(index));
    }
  }

  private void closeList() {
    openList = null;
    options = PageReply.NONE;
  }

  private void answer(Tab tab, OwnerInput sent) {
    tab.waitingDialog()
        .ifPresent(
            dialog -> {
              typing.beforeAnswering(dialog.message(), sent.text(), sent.secret());
              browser
                  .dialogs()
                  .answer(
                      tab,
                      new Dialogs.Answer(
                          sent.type() == OwnerInput.Type.ACCEPT,
                          sent.text().isEmpty() ? null : sent.text(),
                          message -> false));
            });
  }
}
