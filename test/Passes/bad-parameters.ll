; RUN: not %refute_opt -disable-output -passes='refute-verify<levle=state>' %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OPTION
; OPTION: error: refute: unknown option 'levle'; did you mean 'level'?

; RUN: not %refute_opt -disable-output -passes='print<refute-verdict;checks=+shfit>' %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VALUE
; VALUE: error: refute: unknown check 'shfit'; did you mean 'shift'?

; RUN: not %refute_opt -disable-output -passes='refute-verifying' %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PASS
; PASS: unknown pass name 'refute-verifying'

; RUN: %refute_opt -disable-output -passes='refute-verify<level=state;checks=+overflow>' %s
