//===- Fields.h - How the engine's data is stored ---------------*- C++ -*-===//
//
// Change FormatVersion in SummaryStore.cpp along with these.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_STORE_FIELDS_H
#define REFUTE_LIB_STORE_FIELDS_H

#include "refute/Basic/Verdict.h"
#include "refute/Store/Archive.h"
#include "refute/Summary/LocalEffects.h"

namespace refute {

REFUTE_STORED_FIELDS(SourcePoint, Line, Column)
REFUTE_STORED_FIELDS(SourceType::Field, Name, BitOffset, BitWidth, Type)
REFUTE_STORED_FIELDS(SourceType::Enumerator, Name, Number, SizesArray)
REFUTE_STORED_FIELDS(SourceType, Kind, Name, Bits, IsSigned, Element, Fields,
                     Enumerators, IsContainer, IsInputStream)
REFUTE_STORED_FIELDS(SourceParameter::Piece, ArgNo, Offset)
REFUTE_STORED_FIELDS(SourceParameter, Name, Type, Pieces, IsIndirect)
REFUTE_STORED_FIELDS(HiddenFlag, ArgNo, Meaning, Voids)
REFUTE_STORED_FIELDS(SourceFunction, Name, Span, Parameters, Result, BodyStart,
                     Flags, IsInHeader, Visibility, Headers, KnowsHeaders)
REFUTE_STORED_FIELDS(SourceVariable, Name, Type)
REFUTE_STORED_FIELDS(ConstantSite, Kind, Span)
REFUTE_STORED_FIELDS(SiteFacts, Span, OperandText, InMacro, Suppressed,
                     HostWarns)
REFUTE_STORED_FIELDS(ConditionFacts, Span, Text, Statement, InAssert, EntersArm,
                     Section)

REFUTE_STORED_FIELDS(Effects, Writes, Loads, Releases, Captures, Feeds, Spills,
                     Indexes, Extents, Checks, Cost, WritesElsewhere,
                     ReleasesElsewhere, Waits, Allocates, Reads, IsFedByMemory,
                     ReadsOutside, CallsUnknown, Leaves, HasLoops,
                     NamesFunction, CallsIndirectly, HandsOnArray,
                     IndexesElsewhere)
REFUTE_STORED_FIELDS(ValueSources, Arguments, Memory)
REFUTE_STORED_FIELDS(PointerTargets, Arguments, Elsewhere, Variable, Offset,
                     Room)
REFUTE_STORED_FIELDS(ValueFlow, From, Into)
REFUTE_STORED_FIELDS(CallFlow, Callee, Steering, Arguments)
REFUTE_STORED_FIELDS(LocalEffects, Own, Calls)

REFUTE_STORED_FIELDS(Note::Insertion, At, Text)
REFUTE_STORED_FIELDS(Note, Span, Message, Fix, IsStep)
REFUTE_STORED_FIELDS(AssertPlace, Indentation, Include)
REFUTE_STORED_FIELDS(BuildFacts, Source, Directory, IsCxx, Flags)
REFUTE_STORED_FIELDS(RepeatedCall, Function, Arguments, Times)
REFUTE_STORED_FIELDS(Reproducer, Program, Suffix, Script, Obstacle, Input)
REFUTE_STORED_FIELDS(Finding, Kind, Span, Message, Notes, Function, Replica,
                     ForcedBy, Witness, Calls)
REFUTE_STORED_FIELDS(ObligationStatus, Kind, Span, Outcome, Reason)
REFUTE_STORED_FIELDS(ProofBasis::Assumed, Kind, Text)
REFUTE_STORED_FIELDS(ProofBasis, HasSites, Requirements, Assumptions,
                     Invariants)
REFUTE_STORED_FIELDS(ConstructVerdict, Function, Span, Result, Reason, Basis,
                     Counterexamples, DeadBranches, Obligations)
REFUTE_STORED_FIELDS(Silence, Kind, Span, Rule)
REFUTE_STORED_FIELDS(ModuleVerdict, Functions, Counts, Silences)

} // namespace refute

#endif // REFUTE_LIB_STORE_FIELDS_H
