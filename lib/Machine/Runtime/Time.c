//===- Time.c - Clocks and dates, in UTC ----------------------------------===//

/// Some moment. A program that fails at this one only is not likely.
long time(long *Result) {
  const long Now = 1700000000;
  if (Result)
    *Result = Now;
  return Now;
}

int gettimeofday(struct timespec *Result, void *) {
  *Result = (struct timespec){time(NULL), 0};
  return 0;
}

int clock_gettime(int, struct timespec *Result) {
  return gettimeofday(Result, NULL);
}

long timezone;
int daylight;
char *tzname[] = {"UTC", "UTC"};

long clock(void) { return 1000; }
double difftime(long Later, long Earlier) { return Later - Earlier; }

enum { SecondsPerDay = 86400 };

/// The days from the start of 1970 to that of a month. Both count from zero.
static long daysBefore(long Year, long Month) {
  // In a year that starts with March, the leap day comes last.
  long Months = Year * 12 + Month - 2, Years = Months / 12;
  if (Years < 1 || Years > 9998)
    __refute_give_up();
  return Years * 365 + Years / 4 - Years / 100 + Years / 400 +
         (153 * (Months % 12) + 2) / 5 - 719468;
}

struct tm *gmtime_r(const long *Moment, struct tm *Result) {
  long Fixed = __refute_fixed(*Moment);
  int Seconds = (Fixed % SecondsPerDay + SecondsPerDay) % SecondsPerDay;
  long Days = (Fixed - Seconds) / SecondsPerDay,
       Year = 1971 + Days * 400 / 146097;
  while (daysBefore(Year, 0) > Days)
    --Year;
  int Day = Days - daysBefore(Year, 0), Month = Day / 31;
  Month += daysBefore(Year, Month + 1) <= Days;
  *Result = (struct tm){.tm_sec = Seconds % 60,
                        .tm_min = Seconds / 60 % 60,
                        .tm_hour = Seconds / 3600,
                        .tm_mday = Days - daysBefore(Year, Month) + 1,
                        .tm_mon = Month,
                        .tm_year = Year - 1900,
                        .tm_wday = (Days % 7 + 11) % 7,
                        .tm_yday = Day,
                        .tm_zone = "UTC"};
  return Result;
}
ALIAS(localtime_r, gmtime_r);

struct tm *gmtime(const long *Moment) {
  static struct tm Result;
  return gmtime_r(Moment, &Result);
}
ALIAS(localtime, gmtime);

long timegm(struct tm *Date) {
  long Days = daysBefore(__refute_fixed(Date->tm_year) + 1900,
                         __refute_fixed(Date->tm_mon)) +
              Date->tm_mday - 1;
  long Moment =
      ((Days * 24 + Date->tm_hour) * 60 + Date->tm_min) * 60 + Date->tm_sec;
  gmtime_r(&Moment, Date);
  return Moment;
}

long mktime(struct tm *Date) {
  // Versions of glibc differ on summer time in a zone that has none.
  if (Date->tm_isdst > 0)
    __refute_give_up();
  return timegm(Date);
}

size_t strftime(char *To, size_t Room, const char *Format,
                const struct tm *Date) {
  return __refute_print_date(To, Room, Format, Date);
}

char *asctime_r(const struct tm *Date, char *To) {
  if (!strftime(To, 26, "%c\n", Date))
    __refute_give_up();
  return To;
}

char *asctime(const struct tm *Date) {
  static char Text[26];
  return asctime_r(Date, Text);
}

char *ctime_r(const long *Moment, char *To) {
  return asctime_r(gmtime_r(Moment, &(struct tm){}), To);
}

char *ctime(const long *Moment) { return asctime(gmtime(Moment)); }
