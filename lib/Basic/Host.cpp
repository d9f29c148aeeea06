//===- Host.cpp - What a front end tells the engine -----------------------===//

#include "refute/Basic/Host.h"

refute::Host::~Host() = default;
