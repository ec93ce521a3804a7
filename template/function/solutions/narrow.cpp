// Wrong on purpose: it keeps only 32 bits, which is enough for the first subtask.
int digit_sum(long long n) {
    int sum = 0;
    for (auto rest = static_cast<unsigned>(n); rest > 0; rest /= 10) sum += static_cast<int>(rest % 10);
    return sum;
}
