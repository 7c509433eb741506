oddsmith(1)

# NAME

oddsmith - the odds of tabletop combat rolls, exact or simulated

# SYNOPSIS

*oddsmith saga* [_ATTACKER_ _DEFENDER_] [_options_]++
*oddsmith nova* [_BATTERY_] [_options_]++
*oddsmith admiralty* [_WEAPON_] [_options_]++
*oddsmith run* _FILE_ | *-e* _TEXT_ [*--set* _NAME_=_VALUE_]...++
*oddsmith compare* _SOURCE_ _SOURCE_...++
*oddsmith duel* _SOURCE_ _SOURCE_ *--health* _A_,_B_ [*--simultaneous*]++
*oddsmith fit* _SOURCE_ [*--sides* _LIST_] [*--max-dice* _N_] [*--keep-mean*]++
*oddsmith convert* [_WEAPON_] [_options_]

# COMMANDS

*oddsmith* _COMMAND_ *--help* gives a command's examples and all of its options.
Any whole-number input of a game or program may be a sweep, such as 2..5 or
2,4,6, which gives a result for each value. In place of a file, _BATTERY_ or
_WEAPON_, *-* reads standard input.

*saga*
	One attack in Dungeon Saga, or with *--roster* and no names, every matchup.

*nova*
	A battery's fire in Starmada Nova.

*admiralty*
	A weapon's fire in Starmada, The Admiralty Edition.

*run*
	A dice program, in AnyDice's language with additions. *--set* gives one of
	its inputs a value; *oddsmith run* _FILE_ *--help* lists them.

*compare*
	Rules side by side, and how far each is from the first. A lone source
	with a sweep or several results is compared with itself.

*duel*
	A fight to the end. The first source strikes first unless *--simultaneous*.
	The health and the sources may be sweeps.

*fit*
	The simplest rules whose odds are close to the source's, using the dice of
	*--sides* and at most *--max-dice* of them. *--keep-mean* holds the mean
	within 2%.

*convert*
	An Admiralty weapon as a Nova battery. It takes the options of *admiralty*.

A _SOURCE_ is a .dice program, a .csv table of outcomes and chances, an
expression such as 3d6, or a command in quotation marks, such as
"nova --strength 6" or "run rule.dice --set N=3".

# OPTIONS

Every command takes these, before or after its other words.

*--format* text|json|csv|markdown
	The form of the report. On a terminal, text shortens long results.

*--view* exactly|at-least|at-most|summary
	What the tables and charts show.

*--fractions*
	Give exact reduced fractions too.

*--plot* _FILE_.svg
	Draw a chart. A failure leaves an existing file as it was.

*--simulate* _TRIALS_
	Roll the dice that many times, such as 1e9, and give 95% intervals. Ctrl-C
	reports the trials done so far.

*--seed* _N_
	Repeat a simulation, with the same counts on any machine. Without it a seed
	is drawn and reported.

*--threads* _N_
	Use at most that many cores.

*--time-limit* _SECONDS_
	The default is 60 for exact work; 0 lifts the limit.

*--memory-limit* _SIZE_
	Such as 500M or 4G. The default is 2G; 0 lifts the limit.

*-h*, *--help*
	Show examples and options.

*--version*
	Show the version.

# EXIT STATUS

0 for a report, 1 for bad input or a limit, 2 for bad usage, and 130 if Ctrl-C
stopped exact work. Standard output holds only the report; warnings and errors
go to standard error.

# ENVIRONMENT

*NO_COLOR*
	If set and not empty, text on a terminal has no colour.

# EXAMPLES

```
oddsmith saga ranger skeleton
oddsmith saga ranger skeleton --attack 2..5 --plot sweep.svg
oddsmith run -e 4d6kh3 --view at-least
oddsmith compare 3d6 d20
oddsmith duel "saga wizard skeleton" "saga skeleton wizard" --health 5,1
```

# SEE ALSO

The full manual is in _share/doc/oddsmith_, and example programs are in
_share/oddsmith/examples_, under the prefix that *oddsmith* is installed in.
