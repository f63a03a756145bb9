// cudavet-parse: turns the jobs that cudavet sends it into units. See workers/protocol.h.
#include "frontend/translate.h"
#include "workers/protocol.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool answer_request(Precompiler *precompiler)
{
    size_t size;
    void *request = message_receive(PARSER_SOCKET, &size);
    if (!request)
        return false;
    Anchors anchors;
    Job job = request_read(request, size, &anchors);
    void *record = translate_job(precompiler, &job, anchors, &size);
    bool sent = message_send(PARSER_SOCKET, record, size);
    free(record);
    job_free(&job);
    free(request);
    return sent;
}

int main(int count, char **words)
{
    if (count != 2 || strcmp(words[1], protocol_build()) != 0) {
        fprintf(stderr, "%s is started only by the cudavet that it was built with\n", words[0]);
        return PARSER_CANNOT_START;
    }
    size_t size;
    void *bytes = message_receive(PARSER_SOCKET, &size);
    if (!bytes)
        return PARSER_CANNOT_START;
    parse_prepare_process();
    ParserSetup setup = setup_read(bytes, size);
    Store store = {.folder = *setup.store ? xstrdup(setup.store) : NULL};
    FileTable files = {.overlays = setup.overlays.items, .overlay_count = setup.overlays.count};
    Precompiler precompiler = {.store = &store, .files = &files};
    while (answer_request(&precompiler))
        continue;
    _exit(0); // LLVM's destructors would only take time
}
