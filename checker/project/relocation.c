#include "project/relocation.h"

#include "support/map.h"
#include "support/path.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SAMPLED = 256 };

static char *with_forward_slashes(const char *path)
{
    bool has_drive =
        isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    char *copy =
        has_drive ? xformat("/%c%s", toupper((unsigned char)path[0]), path + 1) : xstrdup(path);
    for (char *slash = copy; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return copy;
}

char *relocation_resolve(const Relocation *relocation, const char *base, const char *path)
{
    char *plain = with_forward_slashes(path), *resolved = path_resolve(base, plain);
    free(plain);
    const char *rest =
        relocation && relocation->from ? path_within(resolved, relocation->from) : NULL;
    // One of the two trees may hold the other, as a checkout does its worktrees.
    if (!rest ||
        (path_within(resolved, relocation->to) && path_within(relocation->to, relocation->from)))
        return resolved;
    char *moved = path_resolve(relocation->to, rest);
    free(resolved);
    // Of a build under "/", only what is really here has moved: not /usr/include.
    if (!relocation->from[1] && !path_is_file(moved) && !path_is_folder(moved)) {
        free(moved);
        return relocation_resolve(NULL, base, path);
    }
    return moved;
}

typedef struct Election {
    Map votes;
    uint64_t most;
    Relocation best;
} Election;

// A source votes for each old root from which its tail leads to a file under `root`.
static void vote(Election *election, const char *source, const char *root)
{
    for (const char *tail = source; (tail = strchr(tail, '/')); tail++) {
        char *path = path_join(root, tail + 1);
        char *from = tail == source ? xstrdup("/") : xstrndup(source, (size_t)(tail - source));
        char *key = xformat("%s\n%s", from, root);
        uint64_t votes = path_is_file(path) ? ++*map_slot_string(&election->votes, key) : 0;
        if (votes > election->most) {
            relocation_free(&election->best);
            election->best = (Relocation){xstrdup(from), xstrdup(root)};
            election->most = votes;
        }
        free(key);
        free(from);
        free(path);
    }
}

static bool any_is_within(const Strings *sources, const char *tree)
{
    VEC_EACH(source, *sources)
        if (path_within(*source, tree) && path_is_file(*source))
            return true;
    return false;
}

Relocation relocation_find(const Strings *sources, const char *tree, const char *nearest)
{
    if (any_is_within(sources, tree))
        return (Relocation){0};
    Election election = {0};
    size_t existing = 0;
    for (size_t i = 0; i < sources->count; i += 1 + (sources->count / MOST_SAMPLED)) {
        existing += path_is_file(sources->items[i]);
        char *root = xstrdup(path_within(nearest, tree) ? nearest : tree);
        for (bool last = false; !last;) {
            vote(&election, sources->items[i], root);
            last = strcmp(root, tree) == 0;
            char *parent = path_parent(root);
            free(root);
            root = parent;
        }
        free(root);
    }
    map_free(&election.votes);
    // Sources that do exist may be another project's, with a few names in common.
    if (2 * election.most < existing)
        relocation_free(&election.best);
    return election.best;
}

void relocation_free(Relocation *relocation)
{
    free(relocation->from);
    free(relocation->to);
    *relocation = (Relocation){0};
}
