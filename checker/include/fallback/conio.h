// The console calls with which Windows programs wait for a key.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
int getch(void), _getch(void), kbhit(void), _kbhit(void);
#ifdef __cplusplus
}
#endif
