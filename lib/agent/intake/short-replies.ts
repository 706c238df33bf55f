// What a short reply means, in English and Chinese. A message is one only if it holds nothing else.

const LONGEST = 100;

/** English words and other signs one by one, each with a space after it. A full stop or a comma does not count. */
function spaced(text: string): string {
  const words = text
    .toLowerCase()
    .replace(/['’]|\ufe0f/g, '')
    .match(/[a-z]+|[^\s.,!;:~\-—…。，！；：、～]/gu);
  return words ? `${words.join(' ')} ` : '';
}

const phrases = (list: string) => list.split(',').map(spaced);

const PHRASES = {
  yes: phrases(`y, yes, yeah, yep, yup, ok, okay, sure, alright, all right, fine, agreed, i agree, approve, approved,
    i approve, confirm, confirmed, go, go ahead, go on, go for it, carry on, continue, proceed, start, do it, do that,
    do so, run it, execute, execute it, looks good, looks fine, looks great, sounds good, sounds fine, sounds great,
    lgtm, works for me, no problem, no changes, 👍, 是, 是的, 对, 好, 好的, 行, 可以, 同意, 批准, 确认, 确定, 通过, 没问题,
    继续, 开始, 执行, 就这样, 就这么办, 就这么做, 照做, 去做`),
  no: phrases(`n, no, nope, reject, rejected, cancel, cancel it, stop, dont, do not, dont do it, do not do it, never mind,
    forget it, 否, 不, 不要, 不用, 不行, 不好, 不同意, 不批准, 不要执行, 别执行, 取消, 拒绝, 算了, 停, 停止`),
  thanks: phrases(`thanks, thank you, thx, many thanks, cheers, got it, great, perfect, good, nice, cool, excellent,
    awesome, helpful, understood, good job, nice work, well done, bye, 🙏, 谢谢, 多谢, 感谢, 谢了, 辛苦, 收到, 明白, 知道了,
    很好, 不错, 太好了, 太棒了, 有帮助, 再见`),
  filler:
    phrases(`please, now, then, and, lets, just, that, thats, that was, that is, this, this is, it, with, to me, the plan,
    this plan, as planned, very, really, so much, very much, a lot, for that, for this, for the help, for your help,
    请, 吧, 了, 啊, 呀, 啦, 嗯, 那, 就, 你, 您, 我, 很, 非常, 麻烦, 按, 按照, 这个, 此, 计划, 方案`),
};

type Kind = keyof typeof PHRASES;

/** Longest first, so that "no problem" is not read as a no. */
const ALL = Object.entries(PHRASES)
  .flatMap(([kind, list]) => list.map((phrase) => ({ kind: kind as Kind, phrase })))
  .sort((a, b) => b.phrase.length - a.phrase.length);

/** The kinds of the phrases that make up the whole text, or undefined if some of it is none of them. */
function kindsIn(text: string): Set<Kind> | undefined {
  if (text.length > LONGEST) return undefined;
  const kinds = new Set<Kind>();
  for (let rest = spaced(text); rest; ) {
    const found = ALL.find(({ phrase }) => rest.startsWith(phrase));
    if (!found) return undefined;
    kinds.add(found.kind);
    rest = rest.slice(found.phrase.length);
  }
  return kinds;
}

/** Thanks, or a bare yes or no: it asks for nothing that could be researched. */
export function isAcknowledgement(text: string): boolean {
  return [...(kindsIn(text) ?? [])].some((kind) => kind !== 'filler');
}

const BUT = /\b(?:but|except)\b|但是?|不过/i;

/** What a reply decides about a request that waits. "Yes, but…" asks for a change. */
export function decisionIn(text: string): 'approve' | 'reject' | 'revise' | undefined {
  const [head = '', change] = text.split(BUT);
  const kinds = kindsIn(head);
  if (!kinds || kinds.has('yes') === kinds.has('no')) return undefined;
  if (change === undefined) return kinds.has('yes') ? 'approve' : 'reject';
  return kinds.has('yes') ? 'revise' : undefined;
}
