; RUN: %refute_opt -disable-output -passes='refute-verify<verdicts>' %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=warning:

; CHECK-DAG: warning: {{.*}}: in function 'mean': division by zero when arg2 = -1 [refute-div-zero]
; CHECK-DAG: note: {{.*}} failing call: mean(arg1 = 0, arg2 = -1)
; CHECK-DAG: remark: {{.*}} 'mean' is refuted
define i32 @mean(i32 %total, i32 %last) noinline optnone {
  %count = add i32 %last, 1
  %mean = sdiv i32 %total, %count
  ret i32 %mean
}

; CHECK-DAG: remark: {{.*}} 'odd' is verified
define i32 @odd(i32 %total, i32 %n) {
  %divisor = or i32 %n, 1
  %share = udiv i32 %total, %divisor
  ret i32 %share
}
