package io.diwall.core.vault.keepass;

import io.diwall.Secret;
import org.w3c.dom.Element;

/** A database's XML with every value in clear, and the key for the logins saved with it. */
record Decrypted(Element root, Secret loginKey) {}
