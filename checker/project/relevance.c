#include "project/relevance.h"

#include "project/include_graph.h"
#include "project/names.h"
#include "project/tree.h"

typedef VEC(uint32_t) Indexes;

// Jobs, files and names are all nodes. An edge leads from a job to each of its files, from a file
// to the names that it uses, and from a name to the jobs that define it.
typedef struct Node {
    Indexes needs, needed_by;
    bool is_name, is_variable;
    bool matters;
} Node;

typedef struct Graph {
    VEC(Node) nodes; // the jobs come first
    Map names, files;
    uint32_t job, file; // being read
} Graph;

static uint32_t node_for(Graph *graph, uint64_t *slot)
{
    if (!*slot) {
        *slot = graph->nodes.count;
        VEC_PUSH(graph->nodes, (Node){0});
    }
    return (uint32_t)*slot;
}

static void add_edge(Graph *graph, uint32_t from, uint32_t to)
{
    Indexes *back = &graph->nodes.items[to].needed_by;
    if (back->count && VEC_LAST(*back) == from)
        return;
    VEC_PUSH(*back, from);
    VEC_PUSH(graph->nodes.items[from].needs, to);
}

static void add_definition(const char *name, size_t length, NameRole role, void *context)
{
    Graph *graph = context;
    if (role == NAME_USED)
        return;
    uint32_t node = node_for(graph, map_slot(&graph->names, name, length));
    graph->nodes.items[node].is_name = true;
    graph->nodes.items[node].is_variable |= role == NAME_VARIABLE;
    add_edge(graph, node, graph->job);
}

static void add_use(const char *name, size_t length, NameRole role, void *context)
{
    Graph *graph = context;
    uint32_t node = role == NAME_USED ? (uint32_t)map_get(&graph->names, name, length) : 0;
    if (node)
        add_edge(graph, graph->file, node);
}

static void read_names(Graph *graph, FileTable *table, const KnownFile *file, bool is_header,
                       NameCallback *visit)
{
    char *text = file_table_text(table, file);
    if (text)
        names_visit(text, is_header, visit, graph);
    free(text);
}

static bool is_header(const IncludeGraph *includes, size_t index)
{
    return index && tree_is_header(includes->files.items[index]->path);
}

static void build(Graph *graph, const IncludeGraph *include_graphs, size_t count, FileTable *table)
{
    for (graph->job = 0; graph->job < count; graph->job++) {
        const IncludeGraph *includes = &include_graphs[graph->job];
        for (size_t i = 0; i < includes->files.count; i++)
            if (!is_header(includes, i))
                read_names(graph, table, includes->files.items[i], false, add_definition);
    }
    for (uint32_t job = 0; job < count; job++) {
        const IncludeGraph *includes = &include_graphs[job];
        for (size_t i = 0; i < includes->files.count; i++) {
            const KnownFile *file = includes->files.items[i];
            size_t known = graph->nodes.count;
            graph->file = node_for(graph, map_slot(&graph->files, &file, sizeof file));
            add_edge(graph, job, graph->file);
            if (graph->file >= known)
                read_names(graph, table, file, is_header(includes, i), add_use);
        }
    }
}

typedef enum Direction { TO_USERS, TO_DEFINERS, TO_USERS_OF_VARIABLES } Direction;

static void spread(Graph *graph, size_t job_count, Direction direction)
{
    Indexes pending = {0};
    bool *reached = xcalloc(graph->nodes.count, sizeof *reached);
    for (uint32_t job = 0; job < job_count; job++)
        if ((reached[job] = graph->nodes.items[job].matters))
            VEC_PUSH(pending, job);
    while (pending.count) {
        Node *node = &graph->nodes.items[pending.items[--pending.count]];
        node->matters = true;
        const Indexes *edges = direction == TO_DEFINERS ? &node->needs : &node->needed_by;
        VEC_EACH(next, *edges) {
            bool barred = direction == TO_USERS_OF_VARIABLES && graph->nodes.items[*next].is_name &&
                          !graph->nodes.items[*next].is_variable;
            if (!reached[*next] && !barred) {
                reached[*next] = true;
                VEC_PUSH(pending, *next);
            }
        }
    }
    free(reached);
    VEC_FREE(pending);
}

static bool mentions_cuda(const Job *job, const IncludeGraph *includes)
{
    bool found = job->language == LANGUAGE_CUDA ||
                 includes->traits & (TRAIT_CUDA | TRAIT_HIP | TRAIT_CUDA_DIRECTIVE);
    VEC_EACH(inclusion, includes->inclusions)
        found |= inclusion->origin == ORIGIN_CUDA;
    return found;
}

static void graph_free(Graph *graph)
{
    VEC_EACH(node, graph->nodes) {
        VEC_FREE(node->needs);
        VEC_FREE(node->needed_by);
    }
    VEC_FREE(graph->nodes);
    map_free(&graph->names);
    map_free(&graph->files);
}

// A file that cannot be read is left for the workers to report.
static bool *find_unrelated(Graph *graph, const IncludeGraph *include_graphs, size_t count,
                            FileTable *files)
{
    build(graph, include_graphs, count, files);
    for (Direction direction = TO_USERS; direction <= TO_USERS_OF_VARIABLES; direction++)
        spread(graph, count, direction);
    bool *unrelated = xcalloc(count, sizeof *unrelated);
    for (size_t i = 0; i < count; i++)
        unrelated[i] = !graph->nodes.items[i].matters && include_graphs[i].files.count &&
                       !include_graphs[i].files.items[0]->failure;
    return unrelated;
}

bool *relevance_find_unrelated(const Job *jobs, size_t count, FileTable *files)
{
    for (size_t i = 0; i < count; i++)
        if (jobs[i].extracted)
            return NULL;
    Graph graph = {0};
    IncludeGraph *include_graphs = xcalloc(count + 1, sizeof *include_graphs);
    size_t cuda_count = 0;
    for (size_t i = 0; i < count; i++) {
        include_graphs[i] = include_graph_of(files, &jobs[i]);
        VEC_PUSH(graph.nodes, (Node){.matters = mentions_cuda(&jobs[i], &include_graphs[i])});
        cuda_count += VEC_LAST(graph.nodes).matters;
    }
    bool *unrelated = cuda_count && cuda_count < count
                          ? find_unrelated(&graph, include_graphs, count, files)
                          : NULL;
    for (size_t i = 0; i < count; i++)
        include_graph_free(&include_graphs[i]);
    free(include_graphs);
    graph_free(&graph);
    return unrelated;
}
