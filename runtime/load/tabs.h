/* Which of a workbook's tabs are read: those that are asked for, one for each round, or else just
   one. A cover, notes or another kind of table may stand beside them, but nothing of their own kind
   may be left out unasked, and nor may adjustments. */
#ifndef SC_LOAD_TABS_H
#define SC_LOAD_TABS_H

#include "runtime/load/loader.h"

typedef SC_LIST(const ScTab *) ScChosenTabs;

/* In the order in which to read them. Only results have several. */
ScChosenTabs sc_choose_tabs(ScLoader *loader, const ScSheet *workbook, ScFileKind kind);
/* NULL after reporting an error. */
ScSheet *sc_open_tab(const ScLoader *loader, const ScSheet *workbook, const ScTab *tab,
                     ScFileKind kind);

/* Notes that the sheet of this name, if it was asked for, has been read. The name may be NULL. */
void sc_use_sheet(const ScLoader *loader, const char *name);
/* Reports each that has not. */
void sc_check_sheets_used(const ScLoader *loader);

#endif
