/* limits.h: every stated limit on size. docs/limits.md explains them to users. */
#ifndef ODDS_LIMITS_H
#define ODDS_LIMITS_H

/* Distributions and pools */
#define ODDS_MAX_OUTCOMES 10000000
#define ODDS_MAX_POOL_DICE 1000000
#define ODDS_MAX_GRAPH_DEPTH 200

/* Programs */
#define ODDS_MAX_SOURCE_BYTES 1048576
#define ODDS_MAX_NESTING 200
#define ODDS_MAX_SEQUENCE 10000000
#define ODDS_MAX_OUTPUTS 10000
#define ODDS_MAX_CALL_DEPTH 2000

/* Models and sheets */
#define ODDS_MAX_SWEEP 10000
#define ODDS_MAX_RESULTS 250000
#define ODDS_MAX_INPUT_BYTES 100000

/* Games */
#define ODDS_MAX_SAGA_DICE 1000
#define ODDS_MAX_SAGA_SIDES 1000
#define ODDS_MAX_TABLE_ROWS 100
#define ODDS_MAX_ROSTER_UNITS 10000
#define ODDS_MAX_NOVA_DICE 10000
#define ODDS_MAX_MOUNTS 1000
#define ODDS_MAX_WEAPON_STAT 100
#define ODDS_MAX_PASTED_WEAPONS 100
#define ODDS_MAX_BANKS 100

/* Simulation */
#define ODDS_MAX_TRIALS 1000000000000000

/* Analyses */

/* Reports */
#endif
