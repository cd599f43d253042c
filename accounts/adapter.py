from allauth.account.adapter import DefaultAccountAdapter

AccountAdapter = DefaultAccountAdapter
