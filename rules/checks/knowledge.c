#include "rules/knowledge.h"

#include "rules/checks/checks.h"

#include <stdio.h>

static bool is_known(const Use *use)
{
    return use->kind != RESOURCE_UNKNOWN || use->operand.kind == OPERAND_NUMBER ||
           use->operand.storage != STORAGE_OTHER;
}

static void describe_context(const Facts *facts, Knowledge *knowledge)
{
    const Context *current = &facts->current;
    bool none = !current->id && thread_has_no_context(facts->thread);
    knowledge->context_known = none || (current->id && current->id != ENTRY_CONTEXT);
    knowledge->context_lost = !none && !current->id;
    (void)snprintf(knowledge->context, sizeof knowledge->context, "%s",
                   none                           ? "none"
                   : !current->id                 ? "unknown"
                   : current->id == ENTRY_CONTEXT ? "whichever an unseen caller has made current"
                                                  : context_phrase(current).text);
}

Knowledge model_knowledge(const Model *model, const Call *call)
{
    Facts facts;
    facts_gather(&facts, model, call);
    Knowledge knowledge = {.described = call->function != api_generic(call->function->library),
                           .operands_known = true};
    for (size_t i = 0; i < facts.use_count; i++) {
        knowledge.operands_known = knowledge.operands_known && is_known(&facts.uses[i]);
        if (i < KNOWLEDGE_OPERANDS)
            knowledge.operands[knowledge.operand_count++] = facts.uses[i].operand;
    }
    describe_context(&facts, &knowledge);
    return knowledge;
}

size_t model_fragile_facts(const Model *model, ThreadId thread)
{
    const Thread *record = thread_find(model, thread);
    return !record->pushes_unknown + (record->last_error != 0) + model->order.count;
}

const char *resource_noun(ResourceKind kind)
{
    return kind_noun(kind);
}

ResourceKind model_kind(const Model *model, ResourceId id)
{
    const Resource *resource = table_find(&model->resources, id);
    return resource ? resource->kind : RESOURCE_UNKNOWN;
}
