// Microsoft's text macros, in their narrow form.
#pragma once

typedef char TCHAR, _TCHAR;
#define _T(literal) literal
#define _tmain main
#define _tprintf printf
