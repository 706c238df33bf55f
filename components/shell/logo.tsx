export function Logo() {
  return (
    <span className="flex items-center gap-2 font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" className="size-5 rounded-[5px] bg-primary" aria-hidden>
        <path
          d="M4 17c5 0 4.5-10 8-10s3 10 8 10"
          className="fill-none stroke-2 stroke-primary-foreground"
          strokeLinecap="round"
        />
      </svg>
      FinBayes
    </span>
  );
}
