// The summaries are computed once, and again only after the IR has changed.
// RUN: %emit_ir %s | %refute_opt -disable-output -debug-pass-manager \
// RUN:   -passes='print<refute-census>,refute-verify,function(sroa),print<refute-census>,function(sroa),refute-verify' \
// RUN:   2>&1 | FileCheck %s --implicit-check-not=SummaryAnalysis \
// RUN:     --implicit-check-not='Running analysis: refute::ObligationCensus'

// CHECK: Running pass: refute::CensusPrinterPass
// CHECK: Running analysis: refute::SummaryAnalysis
// CHECK: Running analysis: refute::ObligationCensus on mean
// CHECK: Running pass: refute::VerifyPass
// CHECK: Running pass: SROAPass
// CHECK: Invalidating analysis: refute::SummaryAnalysis
// CHECK: Running analysis: refute::SummaryAnalysis
// CHECK: Running analysis: refute::ObligationCensus on mean
// CHECK: Running pass: SROAPass
// CHECK: Running pass: refute::VerifyPass
int mean(int total, int count) { return total / count; }
