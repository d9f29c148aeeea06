; In IR, a bad shift, address or lane only gives poison. It is a failure where
; that is used.
; RUN: %refute_opt -passes=refute-verify -disable-output %s 2>&1 | grep warning: > %t
; RUN: FileCheck %s < %t
; RUN: count 2 < %t

@table = global [4 x i32] zeroinitializer

; CHECK-DAG: warning: {{.*}}used{{.*}}shift by -1 is out of range
define i32 @used(i32 %n) {
  %bit = shl i32 1, %n
  %mask = sub i32 %bit, 1
  ret i32 %mask
}

define i32 @selected(i32 %n) {
  %bit = shl i32 1, %n
  %small = icmp ult i32 %n, 32
  %result = select i1 %small, i32 %bit, i32 0
  ret i32 %result
}

define i32 @hoisted(i64 %i) {
  %element = getelementptr inbounds [4 x i32], ptr @table, i64 0, i64 %i
  %inside = icmp ult i64 %i, 4
  br i1 %inside, label %read, label %done
read:
  %value = load i32, ptr %element
  ret i32 %value
done:
  ret i32 0
}

define i32 @lane(<4 x i32> %v, i32 %i) {
  %value = extractelement <4 x i32> %v, i32 %i
  %inside = icmp ult i32 %i, 4
  %result = select i1 %inside, i32 %value, i32 0
  ret i32 %result
}

; An oversized shift is not known to give zero.
define i32 @frozen(i32 %n) {
  %bit = shl i32 1, %n
  %any = freeze i32 %bit
  %q = udiv i32 9, %any
  ret i32 %q
}

; The only failing input makes the comparison poison.
define i32 @same_sign(i32 %n) {
  %large = icmp samesign ugt i32 %n, 5
  br i1 %large, label %divide, label %done
divide:
  %d = add i32 %n, 1
  %q = udiv i32 9, %d
  ret i32 %q
done:
  ret i32 0
}

define i32 @no_nan(float nofpclass(nan) %x) {
  %ordered = fcmp ord float %x, 0.0
  %d = zext i1 %ordered to i32
  %q = udiv i32 9, %d
  ret i32 %q
}

; CHECK-DAG: warning: {{.*}}division by zero when arg1 = NAN
define i32 @nan(float %x) {
  %ordered = fcmp ord float %x, 0.0
  %d = zext i1 %ordered to i32
  %q = udiv i32 9, %d
  ret i32 %q
}
