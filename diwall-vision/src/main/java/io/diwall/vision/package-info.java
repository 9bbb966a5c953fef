/** Models that look at masked captures: Ollama on this machine, or Claude when asked. */
package io.diwall.vision;
