/** References, and the comparison of pixels and text. */
package io.diwall.watch;
