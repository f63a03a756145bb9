#include "commands/run/wrappers.h"

#include "report/placement.h"
#include "support/scan.h"

#include <string.h>

enum { NO_PARAMETER = -1 };

static bool same_function(const StackFrame *a, const StackFrame *b)
{
    return a->function && a->location.file && a->parameters &&
           strcmp(a->function, b->function) == 0 &&
           strcmp(a->location.file, b->location.file) == 0 &&
           strcmp(a->parameters, b->parameters) == 0;
}

static bool same_line(Location a, Location b)
{
    return a.line == b.line && a.file && b.file && strcmp(a.file, b.file) == 0;
}

// What the calls that were logged show of a function.
typedef struct Usage {
    bool does_other_work, has_other_callers;
} Usage;

static Usage usage_of(const ProcessLog *log, const StackFrame *frame, const char *wrapped)
{
    Usage usage = {0};
    VEC_EACH(call, log->calls) {
        const ApiFunction *row = api_find(call->function);
        Stack stack = call->moment.stack;
        for (size_t i = 0; (!row || !call_is_incidental(row)) && i + 1 < stack.count; i++) {
            if (!same_function(&stack.frames[i], frame))
                continue;
            usage.does_other_work |= stack.frames[i].location.line != frame->location.line ||
                                     strcmp(call->function, wrapped) != 0;
            usage.has_other_callers |= !same_line(stack.frames[i + 1].location, frame[1].location);
        }
    }
    return usage;
}

// The name that an argument consists of, casts aside; or null.
static const char *plain_name(const char *argument)
{
    while (*argument == '(' && is_name_start(*next_item(argument)))
        argument = next_item(argument);
    return is_name_start(*argument) && strchr(",)", *next_token(argument)) ? argument : NULL;
}

// Which of the frame's parameters its line passes as an argument of the callee.
static int passed_parameter(Sources *sources, const StackFrame *frame, const char *callee,
                            int position)
{
    const Source *source = sources_get(sources, frame->location.file);
    Span line = source_line(source, frame->location.line);
    const char *argument = NULL;
    for (const char *at = skip_blanks(source->text + line.begin);
         *at && at < source->text + line.end; at = next_token(at)) {
        size_t length =
            word_length(at); // the callee may have a version or template arguments after it
        if (!length || strncmp(at, callee, length) != 0 ||
            (callee[length] && !strchr("_<", callee[length])))
            continue;
        if (argument)
            return NO_PARAMETER; // it makes the call twice
        argument = after_character(next_token(at), '(');
    }
    for (; position > 0; position--)
        argument = after_character(end_of_part(argument, ','), ',');
    const char *name = argument ? plain_name(argument) : NULL;
    int index = 0;
    for (const char *each = frame->parameters; name && *each; each = strchr(each, ' ') + 1, index++)
        if (word_length(each) == word_length(name) && strncmp(each, name, word_length(name)) == 0)
            return index;
    return NO_PARAMETER;
}

const StackFrame *frame_at_fault(const ProcessLog *log, const LoggedViolation *violation,
                                 const StackFrame *frame, Sources *sources)
{
    Stack stack = violation->site->stack;
    const char *wrapped = violation->site->function, *callee = wrapped;
    for (int position = 0; frame && callee && fault_is_callers(violation->rule, true); frame++) {
        if (frame + 1 == stack.frames + stack.count || frame[1].system || !frame[1].location.file ||
            !frame->location.file || !frame->function || !frame->parameters)
            break;
        Usage usage = usage_of(log, frame, wrapped);
        position = passed_parameter(sources, frame, callee, position);
        if (position == NO_PARAMETER || usage.does_other_work ||
            !fault_is_callers(violation->rule, usage.has_other_callers))
            break;
        callee = frame->function;
    }
    return frame;
}
