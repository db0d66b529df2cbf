// Seeded choices.

export class Chance {
  constructor(private state: number) {}

  below(bound: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return Math.floor(this.state / 16) % bound;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)] as T;
  }
}
