// A module map needs a path, and the header is wherever it was installed.
#include "merels.h"
