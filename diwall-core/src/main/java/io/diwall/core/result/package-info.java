/**
 * What steps and runs have come to, as cleaned and typed facts. JSON and words are made from them.
 */
package io.diwall.core.result;
