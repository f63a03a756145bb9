#include "commands/run/injections.h"

#include "rules/api/statuses.h"
#include "support/path.h"
#include "support/strings.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

static bool parse_positive(const char *text, long *number)
{
    char *end;
    *number = strtol(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && *number > 0 && *number <= INT_MAX;
}

static const char *parse_setting(const char *setting, Injection *injection)
{
    const char *value;
    long number = 0;
    if ((value = string_after(setting, "call="))) {
        injection->function = value;
        return *value ? NULL : "call= needs a function's name";
    }
    if ((value = string_after(setting, "nth="))) {
        bool valid = strcmp(value, "all") == 0 || parse_positive(value, &number);
        injection->occurrence = (uint32_t)number;
        return valid ? NULL : "nth= needs a number from 1, or 'all'";
    }
    if (!(value = string_after(setting, "status=")))
        return "only call=, status= and nth= may follow the line";
    injection->status = parse_positive(value, &number) ? (int)number : 0;
    if (!injection->status)
        status_named(value, &injection->status);
    return injection->status ? NULL : "status= needs the name or number of a failure";
}

// A file that exists is meant exactly; any other name is the end of a path.
const char *injection_parse(const char *text, Injection *injection, Arena *arena)
{
    char *file = arena_string(arena, text), *rest = strrchr(file, ':');
    long line;
    if (!rest || rest == file)
        return "it must be FILE:LINE";
    *rest++ = '\0';
    if (!parse_positive(strsep(&rest, ","), &line))
        return "the line must be a number from 1";
    *injection = (Injection){.file = file, .line = (uint32_t)line};
    if (path_is_file(file)) {
        char *path = path_resolve(NULL, file);
        injection->file = arena_string(arena, path);
        free(path);
    }
    const char *problem = NULL;
    while (rest && !problem)
        problem = parse_setting(strsep(&rest, ","), injection);
    return problem;
}

int injections_listen(const char *folder)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if ((size_t)snprintf(address.sun_path, sizeof address.sun_path, "%s/" RUN_SOCKET, folder) >=
        sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (listener < 0 || (bind(listener, (const struct sockaddr *)&address, sizeof address) == 0 &&
                         listen(listener, SOMAXCONN) == 0))
        return listener;
    close(listener);
    return -1;
}

static bool names_function(const char *wanted, const char *function)
{
    size_t length = wanted ? strcspn(wanted, "_") : 0;
    return !wanted || (strlen(function) == length && strncmp(wanted, function, length) == 0);
}

static InjectionOrder order_for(const RunOptions *options, Stack stack, const char *function)
{
    InjectionOrder order = {0};
    for (size_t i = 0; i < options->injection_count; i++) {
        const Injection *injection = &options->injections[i];
        if (!names_function(injection->function, function) ||
            !stack_has_line(stack, injection->file, injection->line))
            continue;
        order.matches[order.count].index = (uint32_t)i;
        order.matches[order.count].occurrence = injection->occurrence;
        order.matches[order.count++].status = injection->status;
    }
    return order;
}

void injections_answer(int listener, const RunOptions *options, Logs *logs)
{
    char question[256] = "", *rest = question;
    int peer = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (peer < 0)
        return;
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 5},
               sizeof(struct timeval));
    recv(peer, question, sizeof question - 1, 0);
    const char *name = strsep(&rest, " "), *id = strsep(&rest, " ");
    const LoggedSite *site =
        rest ? process_log_site(logs_read(logs, name), strtoull(id, NULL, 10)) : NULL;
    InjectionOrder order = site ? order_for(options, site->stack, rest) : (InjectionOrder){0};
    send(peer, &order, sizeof order, MSG_NOSIGNAL);
    close(peer);
}
