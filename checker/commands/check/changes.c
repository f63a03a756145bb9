#include "commands/check/changes.h"

#include "commands/check/git.h"
#include "commands/check/triage.h"
#include "support/files.h"
#include "support/lexer.h"
#include "support/path.h"
#include "support/strings.h"

#include <errno.h>
#include <string.h>

static const char SUBMODULE[] = "submodule";

typedef struct LineRange {
    uint32_t first, count;
} LineRange;

typedef VEC(LineRange) LineRanges;

struct Changes {
    Report *report;
    Process listing; // holds the blobs' names
    Map blobs;       // a path to the name of its old contents, or to SUBMODULE
    Map numbers;     // a path to its place in `files`, from 1
    VEC(LineRanges) files;
    char *scratch; // a folder, made when first needed
};

// The output, or nothing after a failure in the report.
static Process ask(Changes *changes, const char *about, const char *const *args)
{
    Process result = git_run(changes->report->sources.root, args);
    if (result.status != 0) {
        report_notice(changes->report, NOTICE_FAILURE, NULL, "--diff cannot read '%s': %s", about,
                      *result.errors ? result.errors
                                     : "no such revision; a shallow clone must fetch it first");
        process_free(&result);
    }
    return result;
}

static char *first_line(Process result)
{
    char *line = result.output ? xstrndup(result.output, strcspn(result.output, "\n")) : NULL;
    process_free(&result);
    return line;
}

static char *find_commit(Changes *changes, const char *revision)
{
    const char *dots = strstr(revision, "...");
    if (!dots)
        return first_line(ask(changes, revision,
                              (const char *[]){"rev-parse", "--verify", "--quiet",
                                               "--end-of-options", revision, NULL}));
    char *base = xstrndup(revision, (size_t)(dots - revision));
    const char *tip = dots[strlen("...")] ? dots + strlen("...") : "HEAD";
    char *commit = first_line(ask(
        changes, revision, (const char *[]){"merge-base", "--end-of-options", base, tip, NULL}));
    free(base);
    return commit;
}

// Each record is "MODE TYPE NAME\tPATH".
static void index_blobs(Changes *changes)
{
    char *end = changes->listing.output + changes->listing.size;
    for (char *record = changes->listing.output, *next; record < end; record = next) {
        next = record + strlen(record) + 1;
        char *tab = strchr(record, '\t');
        if (!tab)
            continue;
        *tab = '\0';
        const char *blob = strstr(record, " blob ");
        *map_slot_string(&changes->blobs, tab + 1) =
            (uintptr_t)(blob ? blob + strlen(" blob ") : SUBMODULE);
    }
}

// Each record is a status, the old path and the new one.
static void follow_renames(Changes *changes, const char *commit)
{
    Process renames =
        git_run(changes->report->sources.root,
                (const char *[]){"diff-index", "--cached", "-M", "--diff-filter=R", "--name-status",
                                 "-z", "--no-ext-diff", "--no-textconv", "--ignore-submodules",
                                 commit, "--", NULL});
    const char *fields[3];
    size_t count = 0;
    for (size_t at = 0; at < renames.size; at += strlen(renames.output + at) + 1) {
        fields[count++] = renames.output + at;
        if (count == COUNT_OF(fields)) {
            uint64_t blob = map_get_string(&changes->blobs, fields[1]);
            *map_slot_string(&changes->blobs, fields[2]) = blob;
            count = 0;
        }
    }
    process_free(&renames);
}

Changes *changes_open(Report *report, const char *revision)
{
    Changes *changes = xcalloc(1, sizeof *changes);
    changes->report = report;
    char *commit = find_commit(changes, revision);
    if (commit)
        changes->listing =
            ask(changes, revision,
                (const char *[]){"ls-tree", "-r", "-z", "--full-tree", commit, NULL});
    if (changes->listing.output) {
        index_blobs(changes);
        follow_renames(changes, commit);
    } else {
        changes_free(changes);
        changes = NULL;
    }
    free(commit);
    return changes;
}

static bool in_submodule(const Changes *changes, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (map_get(&changes->blobs, path, (size_t)(slash - path)) == (uintptr_t)SUBMODULE)
            return true;
    return false;
}

// Reads "FIRST[,COUNT]", and returns what follows.
static const char *read_range(const char *text, LineRange *range)
{
    char *end;
    range->first = (uint32_t)strtoul(text, &end, 10);
    range->count = *end == ',' ? (uint32_t)strtoul(end + 1, &end, 10) : 1;
    return end;
}

static bool holds_code(const Source *source, LineRange lines)
{
    Lexer lexer = {.text = source->text, .rest = {0, source->size}};
    size_t begin = source_line(source, lines.first).begin;
    Lexeme token = lexer_next_code(&lexer);
    while (token.kind && token.span.begin < begin)
        token = lexer_next_code(&lexer);
    return token.kind && token.span.begin < source_line(source, lines.first + lines.count - 1).end;
}

// Removing a call can break its neighbours, so the lines on either side count as changed.
static LineRanges read_hunks(const Process *diff, const Source *old)
{
    static const char OPENING[] = "\n@@ -";
    LineRanges ranges = {0};
    const char *at = diff->output, *end = at + diff->size;
    while ((at = memmem(at, (size_t)(end - at), OPENING, strlen(OPENING)))) {
        LineRange removed, added = {0};
        at = read_range(at + strlen(OPENING), &removed);
        if (string_after(at, " +"))
            at = read_range(at + strlen(" +"), &added);
        if (added.count == 0 && holds_code(old, removed))
            added.count = 2;
        VEC_PUSH(ranges, added);
    }
    return ranges;
}

static bool make_scratch(Changes *changes)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = path_join(temporary && *temporary ? temporary : "/tmp", "cudavet-XXXXXX");
    if (mkdtemp(folder))
        changes->scratch = folder;
    else
        free(folder);
    return changes->scratch != NULL;
}

// Copies are compared outside the repository, where its attributes and filters do not apply.
static LineRanges compare(Changes *changes, const Process *old, const Source *present)
{
    char *before = path_join(changes->scratch, "old"), *after = path_join(changes->scratch, "new");
    Process diff = {.status = -1};
    if (file_write(before, old->output, old->size) &&
        file_write(after, present->text, present->size))
        diff =
            git_run(NULL, (const char *[]){"diff", "--no-index", "--no-ext-diff", "--no-textconv",
                                           "--no-color", "--text", "--ignore-cr-at-eol",
                                           "--inter-hunk-context=0", "--", before, after, NULL});
    LineRanges ranges = {0};
    Sources *sources = &changes->report->sources;
    if (diff.status == 0 || diff.status == 1)
        ranges = read_hunks(&diff, sources_set(sources, before, old->output, old->size));
    else
        report_notice(changes->report, NOTICE_FAILURE, present->path, "--diff cannot compare: %s",
                      diff.errors ? diff.errors : strerror(errno));
    process_free(&diff);
    free(before);
    free(after);
    return ranges;
}

static LineRanges find_changed_lines(Changes *changes, const Source *present)
{
    LineRanges ranges = {0};
    if (present->outside || in_submodule(changes, present->shown))
        return ranges;
    const char *blob = (const char *)(uintptr_t)map_get_string(&changes->blobs, present->shown);
    if (!blob) {
        if (!git_ignores(present->path))
            VEC_PUSH(ranges, (LineRange){0, UINT32_MAX});
        return ranges;
    }
    Process old = ask(changes, present->shown, (const char *[]){"cat-file", "blob", blob, NULL});
    bool differs = old.output &&
                   (old.size != present->size || memcmp(old.output, present->text, old.size) != 0);
    if (differs && (changes->scratch || make_scratch(changes)))
        ranges = compare(changes, &old, present);
    else if (differs)
        report_notice(changes->report, NOTICE_FAILURE, NULL,
                      "--diff cannot make a temporary folder: %s", strerror(errno));
    process_free(&old);
    return ranges;
}

static bool touches(Changes *changes, Location at)
{
    if (!at.file)
        return false;
    uint64_t *number = map_slot_string(&changes->numbers, at.file);
    if (!*number) {
        const Source *present = sources_get(&changes->report->sources, at.file);
        VEC_PUSH(changes->files, find_changed_lines(changes, present));
        *number = changes->files.count;
    }
    uint32_t last = at.end_line > at.line ? at.end_line : at.line;
    VEC_EACH(range, changes->files.items[*number - 1])
        if (range->count && range->first <= last && at.line < (uint64_t)range->first + range->count)
            return true;
    return false;
}

static bool is_untouched(const Finding *finding, void *changes)
{
    for (size_t i = 0; i < finding->trace_count; i++)
        if (touches(changes, finding->trace[i].location))
            return false;
    return !touches(changes, finding->location);
}

void changes_hide_others(Changes *changes)
{
    changes->report->hidden.outside_diff += triage_hide(changes->report, is_untouched, changes);
}

void changes_free(Changes *changes)
{
    if (!changes)
        return;
    if (changes->scratch)
        path_remove_tree(changes->scratch);
    free(changes->scratch);
    VEC_EACH(ranges, changes->files)
        VEC_FREE(*ranges);
    VEC_FREE(changes->files);
    map_free(&changes->numbers);
    map_free(&changes->blobs);
    process_free(&changes->listing);
    free(changes);
}
