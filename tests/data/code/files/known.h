#ifndef HELD
#define HELD 48
#endif
