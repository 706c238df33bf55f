/**
 * How a line behaves. A `flow` adds up over time, and an `outflow` is one that is shown as a positive amount. A
 * `balance` holds on one day. `perShare`, `averageShares` and `shares` change with a split.
 */
export type Kind = 'flow' | 'outflow' | 'balance' | 'perShare' | 'averageShares' | 'shares';

/** `gaap`, `ifrs` and `yahoo` name the concepts that may hold a line, best first, with spaces between them. */
const line = (kind: Kind, { gaap = '', ifrs = '', yahoo = '' }) => ({
  kind,
  concepts: Object.entries({ 'us-gaap': gaap, 'ifrs-full': ifrs, yahoo }).flatMap(([taxonomy, names]) =>
    (names.match(/\w+/g) ?? []).map((name) => `${taxonomy}:${name}`),
  ),
});

const income = {
  revenue: line('flow', {
    gaap: `RevenuesNetOfInterestExpense Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet
      RevenueFromContractWithCustomerIncludingAssessedTax RegulatedAndUnregulatedOperatingRevenue SalesRevenueGoodsNet`,
    ifrs: 'Revenue RevenueFromContractsWithCustomers',
    yahoo: 'TotalRevenue',
  }),
  costOfRevenue: line('flow', {
    gaap: 'CostOfRevenue CostOfGoodsAndServicesSold CostOfGoodsSold',
    ifrs: 'CostOfSales',
    yahoo: 'CostOfRevenue',
  }),
  grossProfit: line('flow', { gaap: 'GrossProfit', ifrs: 'GrossProfit', yahoo: 'GrossProfit' }),
  researchAndDevelopment: line('flow', {
    gaap: 'ResearchAndDevelopmentExpense ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost',
    ifrs: 'ResearchAndDevelopmentExpense',
    yahoo: 'ResearchAndDevelopment',
  }),
  operatingIncome: line('flow', {
    gaap: 'OperatingIncomeLoss',
    ifrs: 'ProfitLossFromOperatingActivities',
    yahoo: 'TotalOperatingIncomeAsReported OperatingIncome',
  }),
  interestExpense: line('flow', {
    gaap: 'InterestExpense InterestExpenseNonoperating InterestExpenseDebt',
    ifrs: 'FinanceCosts InterestExpense',
    yahoo: 'InterestExpense',
  }),
  pretaxIncome: line('flow', {
    gaap: `IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
      IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments`,
    ifrs: 'ProfitLossBeforeTax',
    yahoo: 'PretaxIncome',
  }),
  incomeTax: line('flow', {
    gaap: 'IncomeTaxExpenseBenefit',
    ifrs: 'IncomeTaxExpenseContinuingOperations',
    yahoo: 'TaxProvision',
  }),
  netIncome: line('flow', {
    gaap: 'NetIncomeLoss NetIncomeLossAvailableToCommonStockholdersBasic ProfitLoss',
    ifrs: 'ProfitLossAttributableToOwnersOfParent ProfitLoss',
    yahoo: 'NetIncome',
  }),
  eps: line('perShare', {
    gaap: 'EarningsPerShareDiluted EarningsPerShareBasicAndDiluted',
    ifrs: 'DilutedEarningsLossPerShare BasicAndDilutedEarningsLossPerShare',
    yahoo: 'DilutedEPS',
  }),
  dilutedShares: line('averageShares', {
    gaap: 'WeightedAverageNumberOfDilutedSharesOutstanding WeightedAverageNumberOfShareOutstandingBasicAndDiluted',
    ifrs: 'AdjustedWeightedAverageShares WeightedAverageShares',
    yahoo: 'DilutedAverageShares',
  }),
};

const cashFlow = {
  operatingCashFlow: line('flow', {
    gaap: 'NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInOperatingActivitiesContinuingOperations',
    ifrs: 'CashFlowsFromUsedInOperatingActivities CashFlowsFromUsedInOperations',
    yahoo: 'OperatingCashFlow',
  }),
  capex: line('outflow', {
    gaap: 'PaymentsToAcquirePropertyPlantAndEquipment PaymentsToAcquireProductiveAssets',
    ifrs: `PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities
      PurchaseOfPropertyPlantAndEquipmentIntangibleAssetsOtherThanGoodwillInvestmentPropertyAndOtherNoncurrentAssets`,
    yahoo: 'CapitalExpenditure',
  }),
  depreciation: line('flow', {
    gaap: `DepreciationDepletionAndAmortization DepreciationAmortizationAndAccretionNet DepreciationAndAmortization
      Depreciation`,
    ifrs: 'AdjustmentsForDepreciationAndAmortisationExpense DepreciationAndAmortisationExpense',
    yahoo: 'DepreciationAndAmortization ReconciledDepreciation',
  }),
  stockCompensation: line('flow', {
    gaap: 'ShareBasedCompensation AllocatedShareBasedCompensationExpense',
    ifrs: 'AdjustmentsForSharebasedPayments',
    yahoo: 'StockBasedCompensation',
  }),
  dividendsPaid: line('outflow', {
    gaap: 'PaymentsOfDividendsCommonStock PaymentsOfDividends PaymentsOfOrdinaryDividends',
    ifrs: `DividendsPaidToEquityHoldersOfParentClassifiedAsFinancingActivities
      DividendsPaidClassifiedAsFinancingActivities`,
    yahoo: 'CashDividendsPaid',
  }),
  buybacks: line('outflow', {
    gaap: 'PaymentsForRepurchaseOfCommonStock',
    ifrs: 'PaymentsToAcquireOrRedeemEntitysShares',
    yahoo: 'RepurchaseOfCapitalStock',
  }),
};

const balance = {
  cash: line('balance', {
    gaap: 'CashAndCashEquivalentsAtCarryingValue CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents',
    ifrs: 'CashAndCashEquivalents',
    yahoo: 'CashAndCashEquivalents',
  }),
  shortTermInvestments: line('balance', {
    gaap: `ShortTermInvestments MarketableSecuritiesCurrent AvailableForSaleSecuritiesCurrent DebtSecuritiesCurrent
      AvailableForSaleSecuritiesDebtSecuritiesCurrent`,
    yahoo: 'OtherShortTermInvestments',
  }),
  receivables: line('balance', {
    gaap: 'AccountsReceivableNetCurrent ReceivablesNetCurrent',
    ifrs: 'CurrentTradeReceivables TradeAndOtherCurrentReceivables',
    yahoo: 'AccountsReceivable',
  }),
  inventory: line('balance', { gaap: 'InventoryNet', ifrs: 'Inventories', yahoo: 'Inventory' }),
  currentAssets: line('balance', { gaap: 'AssetsCurrent', ifrs: 'CurrentAssets', yahoo: 'CurrentAssets' }),
  fixedAssets: line('balance', {
    gaap: `PropertyPlantAndEquipmentNet
      PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization`,
    ifrs: 'PropertyPlantAndEquipment',
    yahoo: 'NetPPE',
  }),
  assets: line('balance', { gaap: 'Assets', ifrs: 'Assets', yahoo: 'TotalAssets' }),
  payables: line('balance', {
    gaap: 'AccountsPayableCurrent AccountsPayableTradeCurrent',
    ifrs: 'TradeAndOtherCurrentPayablesToTradeSuppliers TradeAndOtherCurrentPayables',
    yahoo: 'AccountsPayable',
  }),
  currentLiabilities: line('balance', {
    gaap: 'LiabilitiesCurrent',
    ifrs: 'CurrentLiabilities',
    yahoo: 'CurrentLiabilities',
  }),
  liabilities: line('balance', {
    gaap: 'Liabilities',
    ifrs: 'Liabilities',
    yahoo: 'TotalLiabilitiesNetMinorityInterest',
  }),
  equity: line('balance', {
    gaap: 'StockholdersEquity StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest',
    ifrs: 'EquityAttributableToOwnersOfParent Equity',
    yahoo: 'StockholdersEquity',
  }),
  sharesOutstanding: line('shares', {
    gaap: 'CommonStockSharesOutstanding',
    ifrs: 'NumberOfSharesOutstanding',
    yahoo: 'OrdinarySharesNumber',
  }),
};

/** Read only to work out other lines. Companies report their debt in different pieces, and rarely its total. */
const parts = {
  commonIncome: line('flow', {
    gaap: `NetIncomeLossAvailableToCommonStockholdersDiluted NetIncomeLossAvailableToCommonStockholdersBasic
      NetIncomeLoss`,
    ifrs: 'ProfitLossAttributableToOrdinaryEquityHoldersOfParentEntity ProfitLossAttributableToOwnersOfParent',
    yahoo: 'DilutedNIAvailtoComStockholders',
  }),
  totalDebt: line('balance', { gaap: 'DebtLongtermAndShorttermCombinedAmount', ifrs: 'Borrowings' }),
  noncurrentDebt: line('balance', {
    gaap: 'LongTermDebtNoncurrent LongTermDebtAndCapitalLeaseObligations LongTermNotesPayable ConvertibleDebtNoncurrent',
    ifrs: 'NoncurrentPortionOfNoncurrentBorrowings',
    yahoo: 'LongTermDebt',
  }),
  currentDebt: line('balance', {
    gaap: 'DebtCurrent',
    ifrs: 'CurrentBorrowingsAndCurrentPortionOfNoncurrentBorrowings',
    yahoo: 'CurrentDebt',
  }),
  maturingDebt: line('balance', {
    gaap: 'LongTermDebtCurrent LongTermDebtAndCapitalLeaseObligationsCurrent ConvertibleDebtCurrent',
    ifrs: 'CurrentPortionOfLongtermBorrowings',
  }),
  shortTermDebt: line('balance', { gaap: 'ShortTermBorrowings CommercialPaper', ifrs: 'ShorttermBorrowings' }),
  longTermDebt: line('balance', {
    gaap: 'LongTermDebt LongTermDebtAndCapitalLeaseObligationsIncludingCurrentMaturities',
    ifrs: 'LongtermBorrowings',
  }),
};

export const LINES = { ...income, ...cashFlow, ...balance, ...parts };

export type Line = keyof typeof LINES;
export type Amounts = Partial<Record<Line, number>>;

export const lineNames = Object.keys(LINES) as Line[];

export const CONCEPTS = [...new Set(Object.values(LINES).flatMap(({ concepts }) => concepts))];
