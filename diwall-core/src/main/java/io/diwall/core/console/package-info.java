/** The owner's console: its server, and what it holds of each session. It never asks a page. */
package io.diwall.core.console;
