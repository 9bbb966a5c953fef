/**
 * The page as a step sees it. {@code GuardedPage} hands out the commands of the packages below, and
 * {@code StepOnPage} puts the guards around a handler.
 */
package io.diwall.core.page;
