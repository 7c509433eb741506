/* wording.h: what a group of results is called, and the sentences that go with its figures. */
#ifndef ODDS_WORDING_H
#define ODDS_WORDING_H
#include "layout/group.h"

/* An input's name: "my score" for MY_SCORE and "weapon skill" for WEAPON.SKILL, on a screen and in
 * a picture of one section. Elsewhere it stays as a command takes it, and so does a short name such
 * as AC. */
const char *odds_wording_input(odds_layout *layout, const char *name);

/* A result's name with its place in any sweep: "Ranger v Ogre, attack 3". */
const char *odds_wording_full_name(odds_layout *layout, const odds_result *result);

/* What tells a result from the rest of its group: "attack 3", or its name. */
const char *odds_wording_label(odds_layout *layout, const odds_result_group *group, size_t member);

/* The same for each result, but without the words that long labels have in common. Those go to
 * *shared, which is "" if there are none. NULL after a failure. */
const char **odds_wording_short_labels(odds_layout *layout, const odds_result_group *group,
                                       const char **shared);

/* The same where the axis is named elsewhere, so that a sweep of one input has just "3". */
const char **odds_wording_axis_labels(odds_layout *layout, const odds_result_group *group,
                                      const char **shared);

/* "Mean hits", or "Chance of yes". */
const char *odds_wording_mean_heading(odds_layout *layout, const odds_result_group *group);

/* What the outcomes count, for a heading: "Hits". */
const char *odds_wording_unit(odds_layout *layout, const odds_result_group *group);

/* "Mean hits 1.32, deviation 1.04, median 1." or NULL. */
const char *odds_wording_mean(odds_layout *layout, const odds_result *result);

/* "Dice rolled: 5, in 2 separate rolls." or NULL. */
const char *odds_wording_effort(odds_layout *layout, const odds_effort *effort);

/* "Simulated: 1,000,000 trials, seed 7." or NULL. */
const char *odds_wording_simulation(odds_layout *layout, const odds_result *const *results,
                                    size_t count);

/* Gives a section the group's title, its inputs and the notes that all its results have. */
void odds_wording_introduce(odds_layout *layout, const odds_result_group *group,
                            odds_section *section);

/* Adds the notes that end a section: what is particular to each result, and the method. */
void odds_wording_conclude(odds_layout *layout, const odds_result_group *group,
                           odds_section *section);
#endif
