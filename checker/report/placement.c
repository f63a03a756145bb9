#include "report/placement.h"

bool fault_is_callers(RuleId rule, bool has_other_callers)
{
    switch (rule) {
    case RULE_DOUBLE_FREE:
    case RULE_USE_AFTER_FREE:
        return true;
    case RULE_MISMATCHED_FREE:
    case RULE_NULL_DEVICE_POINTER:
    case RULE_HOST_POINTER_ON_DEVICE:
    case RULE_COPY_DIRECTION:
    case RULE_SIZE_OVERRUN:
    case RULE_CROSS_CONTEXT_FREE:
    case RULE_UNORDERED_FREE:
        return has_other_callers;
    default:
        return false;
    }
}

bool call_is_incidental(const ApiFunction *row)
{
    return api_has(row, API_NO_EFFECT) || api_has(row, API_READS_ERROR) ||
           api_has(row, API_NAMES_STATUS) || api_has(row, API_WAITS) ||
           row == api_find("cudaSetDevice") || row == api_find("cuCtxPushCurrent") ||
           row == api_find("cuCtxPopCurrent") || row == api_find("cuCtxSetCurrent");
}
