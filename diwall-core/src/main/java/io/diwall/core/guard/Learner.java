package io.diwall.core.guard;

import io.diwall.core.secrets.KnownSecrets;

/**
 * Picks up the secrets that a page holds by itself, so that they are hunted wherever else they
 * show.
 */
record Learner(KnownSecrets secrets, StrictMasker masker) {
  void learnFrom(Scan scan) {
    secrets.learnShapesIn(scan.url);
    scan.storage.forEach(entry -> secrets.learnStored(entry.get(0), entry.get(1), false));
    scan.unseen.forEach(this::learnField);
    var words = new StringBuilder();
    boolean[] inSecretEditor = new boolean[scan.nodes.size()];
    for (int i = 0; i < scan.nodes.size(); i++) {
      RawNode node = scan.nodes.get(i);
      inSecretEditor[i] =
          (node.parent >= 0 && inSecretEditor[node.parent])
              || (node.field != null && node.text.isEmpty() && masker.isSensitive(node::fact));
      if (node.isText() && inSecretEditor[i]) {
        secrets.learn(node.text.strip());
      } else if (node.isText()) {
        words.append(node.newBlock || node.space ? " " : "").append(node.text);
      } else if (node.field != null) {
        learnField(node);
      } else if (node.href.length() > 12) {
        secrets.learnShapesIn(node.href);
      }
    }
    secrets.learnShapesIn(words.toString());
  }

  private void learnField(RawNode field) {
    if (field.text.isEmpty()) {
      return;
    }
    if (field.fact("type").equals("hidden")) {
      secrets.learnStored(field.fact("name") + " " + field.fact("id"), field.text, false);
    } else if (masker.isSensitive(field::fact)) {
      boolean code = field.text.chars().allMatch(c -> Character.isDigit(c) || c == ' ');
      if (code || field.fact("type").equals("password")) {
        secrets.learnCertain(field.text);
      } else {
        secrets.learn(field.text.strip());
      }
    }
  }
}
