/* The parts of a report on one run. Each adds nothing if the run has nothing for it.
 * `operations` is from rank_operations. */
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "document.h"
#include "ranking.h"

#define RANKING_KEY "Errors are 95%% intervals; = marks a tie with the winner."

/* All of them, kept short unless `detail` is set or few workloads ran. */
void summarise_run(Document *document, const Results *results, bool detail);

/* Failures in full; passes briefly, unless `detail` is set. */
void summarise_verifications(Document *document, const Results *results, bool detail);

void summarise_z80_costs(Document *document, const Results *results);
void summarise_provenance(Document *document, const Results *results);
void summarise_ranking(Document *document, const Ranking *ranking);
void summarise_bands(Document *document, const GPtrArray *operations);
void summarise_winners(Document *document, const GPtrArray *operations, bool every_workload);
void summarise_user_kernels(Document *document, const GPtrArray *operations);
void summarise_targets(Document *document, const GPtrArray *operations);

/* A cell with how many times faster `standing` is than `other`; empty if either is NULL. */
void table_put_speed_up(Table *table, Tone tone, const Standing *standing, const Standing *other);
/* A cell with the time per call; empty for NULL. */
void table_put_time(Table *table, Tone tone, const Standing *standing);

#endif
