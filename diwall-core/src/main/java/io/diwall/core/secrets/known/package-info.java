/** Remembers the values that must stay hidden, and finds them again in any encoding. */
package io.diwall.core.secrets.known;
