// Flags that are invalid, borrowed from another call, or joined wrongly.
#include "rules/api/flags.h"
#include "rules/checks/checks.h"

#include <inttypes.h>

static bool has_known_flags(const Facts *facts)
{
    return facts->flags && facts->row->family != FAMILY_NONE &&
           number_is_plain(number_of(facts->flags));
}

static FlagFamily foreign_family(const Facts *facts)
{
    return flag_foreign_family(facts->flags->spelling, facts->row->family);
}

// Names the constant that asks for what the borrowed one asks for, where there is just one.
static void help_with_flags(Violation *violation, const Facts *facts)
{
    FlagFamily own = facts->row->family, foreign = foreign_family(facts);
    uint32_t value = (uint32_t)facts->flags->value;
    const FlagConstant *given = foreign ? flag_with_value(foreign, value) : NULL;
    const FlagConstant *meant = given ? flag_with_meaning(own, given->meaning) : NULL;
    if (meant) {
        set_help(violation, "write %s instead of %s", meant->name, given->name);
        violation->fix_from = given->name;
        violation->fix_to = meant->name;
    } else if (own == FAMILY_ZERO) {
        set_help(violation, "this argument is reserved: pass 0");
    } else {
        set_help(violation, "pass %s constants, joined by | within parentheses",
                 flag_family_pattern(own));
    }
}

// Ordinary memory cannot be registered as I/O memory, which is what the borrowed bit would ask.
static bool is_refused(const Facts *facts)
{
    FlagFamily foreign = foreign_family(facts);
    uint32_t value = (uint32_t)facts->flags->value, io = 1U << MEANS_IO_MEMORY;
    return !flags_are_valid(facts->row, value) ||
           (foreign && (flag_meanings(facts->row->family, value) & io) &&
            !(flag_meanings(foreign, value) & io) &&
            !(facts->flags->spelling & 1U << facts->row->family));
}

bool check_invalid_flags(const Facts *facts, Violation *violation)
{
    if (!has_known_flags(facts) || !is_refused(facts))
        return false;
    FlagFamily foreign = foreign_family(facts);
    if (foreign)
        violate(violation, RULE_WRONG_FLAG, "%s refuses these flags: they are another call's (%s)",
                callee(facts), flag_family_pattern(foreign));
    else
        violate(violation, RULE_WRONG_FLAG, "%s refuses the flags 0x%" PRIx32, callee(facts),
                (uint32_t)facts->flags->value);
    help_with_flags(violation, facts);
    return true;
}

// With constants of both families, it is not known which bits are the borrowed ones.
static bool means_the_same(const Facts *facts, FlagFamily foreign)
{
    uint32_t value = (uint32_t)facts->flags->value;
    uint32_t asked = flag_meanings(foreign, value), got = flag_meanings(facts->row->family, value);
    if (facts->flags->spelling & 1U << facts->row->family)
        return !asked || (asked & got);
    return asked == got && !(got & 1U << MEANS_ITS_OWN);
}

bool check_misspelled_flags(const Facts *facts, Violation *violation)
{
    if (!has_known_flags(facts))
        return false;
    FlagFamily foreign = foreign_family(facts);
    if (facts->flags->spelling & FLAGS_MISJOINED) {
        violate(violation, RULE_WRONG_FLAG,
                "the flags of %s are not joined by |, and come to 0x%" PRIx32, callee(facts),
                (uint32_t)facts->flags->value);
        violation->level = LEVEL_WARNING;
    } else if (foreign) {
        bool harmless = means_the_same(facts, foreign);
        violate(violation, RULE_WRONG_FLAG, "%s is given another call's flag (%s), which %s",
                callee(facts), flag_family_pattern(foreign),
                harmless ? "only happens to mean the same" : "means something else here");
        violation->level = harmless ? LEVEL_NOTE : LEVEL_WARNING;
    } else {
        return false;
    }
    violation->static_only = true;
    help_with_flags(violation, facts);
    return true;
}

bool check_untimed_event(const Facts *facts, const Use *use, Violation *violation)
{
    if (facts->row->action != ACTION_ELAPSED || !use->resource ||
        !(use->resource->meanings & 1U << MEANS_NO_TIMING))
        return false;
    violate(violation, RULE_WRONG_FLAG, "%s is created with timing disabled, so %s fails",
            subject(use).text, callee(facts));
    note_origin(violation, use);
    set_help(violation, "create the event without the flag that disables timing");
    return true;
}
