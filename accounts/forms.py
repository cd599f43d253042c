from allauth.account.forms import LoginForm, SignupForm

SignInForm = LoginForm
SignUpForm = SignupForm
