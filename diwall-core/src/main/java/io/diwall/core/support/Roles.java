package io.diwall.core.support;

/** The roles that a page can state, which Java and the page scripts share. */
public final class Roles {
  public static final String ARIA =
      "alert alertdialog application article banner blockquote button caption cell checkbox"
          + " columnheader combobox complementary contentinfo definition dialog feed figure form"
          + " grid gridcell group heading img link list listbox listitem log main marquee math menu"
          + " menubar menuitem menuitemcheckbox menuitemradio meter navigation note option"
          + " paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search"
          + " searchbox separator slider spinbutton status switch tab table tablist tabpanel term"
          + " textbox timer toolbar tooltip tree treegrid treeitem code comment deletion emphasis"
          + " generic insertion mark none sectionfooter sectionheader strong subscript suggestion"
          + " superscript time";

  private Roles() {}
}
