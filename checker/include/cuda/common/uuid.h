// The one structure that the runtime and driver APIs share.
#pragma once

#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st { char bytes[16]; } CUuuid;
