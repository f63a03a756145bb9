#include "runtime/emulator/programs.h"

#include "runtime/base/settings.h"

typedef struct Holder {
    Object object; // owned by a module
    Program *program;
} Holder;

typedef struct Managed {
    const PtxVariable *variable;
    Address start;
} Managed;

static struct {
    Managed *items;
    size_t count;
} managed;

static uint64_t place_variable(void *owner, const PtxModule *module, const PtxVariable *variable,
                               unsigned char **bytes)
{
    (void)module;
    for (size_t i = 0; variable->managed && i < managed.count; i++)
        if (managed.items[i].variable == variable)
            return managed.items[i].start;
    Memory *memory = memory_new(variable->managed ? MEMORY_MANAGED : MEMORY_INTERNAL,
                                variable->size ? variable->size : 1, owner);
    if (!memory)
        return 0;
    memory->permanent = true;
    *bytes = arena_bytes(object_handle(memory));
    if (variable->managed && !owner)
        APPEND(managed, (Managed){variable, object_handle(memory)});
    return object_handle(memory);
}

static PtxProgram *link_image(Image *image, Object *owner)
{
    size_t count;
    const PtxModule *const *modules = image_modules(image, &count);
    return count ? ptx_program_new(modules, count, place_variable, owner, settings()->vectors)
                 : NULL;
}

void program_drop(Program *program)
{
    if (--program->holders)
        return;
    ptx_program_free(program->code);
    image_drop(program->image);
    free(program);
}

static void dispose_holder(void *holder)
{
    program_drop(((Holder *)holder)->program);
}

Program *program_of(Image *image, Object *module)
{
    size_t count;
    for (const Object *child = module->children; child; child = child->next)
        if (child->kind == OBJECT_PROGRAM && ((const Holder *)child)->program->image == image)
            return ((const Holder *)child)->program;
    image_modules(image, &count);
    if (!count)
        return NULL;
    Holder *holder = object_new(OBJECT_PROGRAM, sizeof *holder, module);
    holder->object.dispose = dispose_holder;
    holder->program = NEW(Program);
    *holder->program = (Program){1, image_hold(image), link_image(image, &holder->object)};
    return holder->program;
}

Memory *program_managed_variable(Image *image, const char *name, size_t size)
{
    PtxProgram *code = image ? link_image(image, NULL) : NULL;
    Memory *memory = code ? memory_at(ptx_program_variable(code, NULL, name)) : NULL;
    if (code)
        ptx_program_free(code);
    if (memory)
        image_hold(image); // the variable is known by its declaration there
    return memory && memory->object.range.size >= size ? memory : NULL;
}
