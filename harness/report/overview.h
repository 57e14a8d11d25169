/* The parts of a report that span machines or commits. `machines` is from group_machines. */
#ifndef REPORT_OVERVIEW_H
#define REPORT_OVERVIEW_H

#include "document.h"
#include "machines.h"

/* For the terminal and Markdown. `runs` holds Results, oldest first. */
void compose_summary(Document *document, const GPtrArray *runs, bool detail);
/* For HTML. */
void compose_page(Document *document, const GPtrArray *runs);

/* Kernel by machine, at each operation's typical size, and with `every_workload` at the rest. */
void add_matrices(Document *document, const GPtrArray *machines, bool every_workload);
void add_throughput_charts(Document *document, const GPtrArray *machines);
void add_trend_charts(Document *document, const GPtrArray *machines);

#endif
